package dev.diorama.render.pass;

import dev.diorama.render.scene.DrawState;
import dev.diorama.render.scene.RenderLayer;
import dev.diorama.render.vk.CommandEncoder;
import dev.diorama.render.vk.DeviceLimits;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.Pipeline;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A compute (software) rasteriser, which keeps each sample's nearest triangle by an atomic maximum.
 * It drops a triangle that misses every sample far sooner than the hardware does.
 */
final class ComputeRasterizer implements GpuResource {
  /**
   * Large triangles are cut into bands of rows. Their list has room for half as many as there are
   * samples, within these bounds. A band that does not fit is drawn by the thread that found it.
   */
  private static final int MIN_BANDS = 1 << 14;

  private static final int MAX_BANDS = 1 << 22;

  /** The most samples in the box of a triangle that one thread draws. */
  private static final int SMALL_SAMPLES = 64;

  private static final int SMALL_SAMPLES_IN_SOFTWARE = 128;

  record RasterConstants(long sorted, long jobs, long bandCount, long bands, int maxBands)
      implements ShaderStruct {}

  record TriangleBand(int item, int triangle, int rows) implements ShaderStruct {}

  record DispatchConstants(long count, long groups, int maxCount, int threadsEach, int minRows)
      implements ShaderStruct {}

  private final Gpu gpu;
  private final Pipelines pipelines;

  /** Their count, and then the bands. */
  private final GrowableBuffer bands;

  ComputeRasterizer(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    bands = new GrowableBuffer(gpu);
  }

  /** Adds to what the queue's target holds. */
  void draw(DrawQueue.Contents queue, GpuCulling.Draws draws) {
    DeviceLimits limits = gpu.limits();
    DepthTarget target = queue.view().target();
    // Transmissive primitives come this way only to be outlined, for which they need no mask.
    DrawState any =
        queue.scene().batches().stateOf(RenderLayer.OPAQUE).orElse(DrawState.PLAIN).coverageOnly();
    List<Boolean> specialization = new ArrayList<>(any.specialization(false, false));
    Collections.addAll(specialization, target.samples() > 1, target.isDepthOnly());

    CommandEncoder commands = gpu.commands();
    int maxBands =
        Math.clamp(
            (long) target.size().x() * target.size().y() * target.samples() / 2,
            MIN_BANDS,
            MAX_BANDS);
    GpuBuffer list =
        bands.scratch(Integer.BYTES + (long) maxBands * ScalarLayout.of(TriangleBand.class).size());
    commands.zero(list, Integer.BYTES);
    commands.barrier();
    var constants =
        new RasterConstants(
            draws.sorted(), draws.jobs(), list.address(), list.address() + Integer.BYTES, maxBands);
    commands.dispatchIndirect(
        pipelines.compute(
            Shader.VISIBILITY_RASTER,
            specialization,
            limits.lavapipe() ? SMALL_SAMPLES_IN_SOFTWARE : SMALL_SAMPLES),
        constants,
        draws.groups());
    commands.endPass(queue.view().passName("small triangles"));

    int lanes = Math.max(limits.subgroupSize(), target.samples());
    boolean ownsRows = limits.lavapipe() && limits.longLoops();
    Pipeline large =
        pipelines.compute(
            Shader.VISIBILITY_LARGE_TRIANGLES, specialization, lanes, ownsRows ? 1 : 0);
    if (ownsRows) {
      commands.dispatchGroups(large, constants, limits.dispatchRows(), 1, 1);
    } else {
      var size =
          new DispatchConstants(
              list.address(), draws.groups().address(), maxBands, lanes, limits.dispatchRows());
      commands.dispatch(pipelines.compute(Shader.DISPATCH_SIZE), size, 1, 1);
      commands.dispatchIndirect(large, constants, draws.groups());
    }
    commands.endPass(queue.view().passName("large triangles"));
  }

  @Override
  public void close() {
    bands.close();
  }
}
