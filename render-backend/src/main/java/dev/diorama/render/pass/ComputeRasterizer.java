package dev.diorama.render.pass;

import dev.diorama.render.scene.DrawState;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.scene.VertexFormat;
import dev.diorama.render.vk.CommandEncoder;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.Pipeline;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import java.util.List;
import org.joml.Matrix4fc;
import org.joml.Vector2i;
import org.joml.Vector2ic;

/**
 * A compute (software) rasteriser, which writes each sample's nearest triangle to a visibility
 * buffer. It does two-phase occlusion culling: instances that are large on screen are drawn first,
 * as occluders, and the rest are tested against their {@link HiZPyramid}. Nothing comes from
 * earlier frames, so nothing pops in late.
 */
final class ComputeRasterizer implements GpuResource {
  /**
   * Large triangles are cut into bands, for groups of threads. Past this many, one thread draws
   * each triangle.
   */
  private static final int MAX_BANDS = 1 << 21;

  record RasterConstants(
      Matrix4fc toClip,
      long queue,
      long visibility,
      long bands,
      long colours,
      long vertices,
      long indices,
      Vector2ic size,
      int vertexWords,
      int triangleBits)
      implements ShaderStruct {}

  record RasterQueue(
      long instances,
      long lods,
      long commands,
      long jobs,
      long occluderJobs,
      long hiZ,
      long triangles,
      int hiZLevels,
      int maxBands,
      boolean countTriangles)
      implements ShaderStruct {}

  record DispatchConstants(long count, long groups, int maxCount, int threadsEach, int minRows)
      implements ShaderStruct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final HiZPyramid hiZ;
  private final GrowableBuffer rasterQueue;
  private final GrowableBuffer visibility;
  private final GrowableBuffer bands;
  private final GrowableBuffer groups;

  ComputeRasterizer(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    hiZ = new HiZPyramid(gpu, pipelines);
    rasterQueue = new GrowableBuffer(gpu);
    visibility = new GrowableBuffer(gpu);
    bands = new GrowableBuffer(gpu);
    groups = new GrowableBuffer(gpu);
  }

  /**
   * The bits of a visibility sample that number the triangle. An LOD with more triangles goes to
   * the hardware.
   */
  static int triangleBits(DrawQueue queue) {
    return Math.min(3 + Integer.numberOfLeadingZeros(queue.capacity), 24);
  }

  /** How many rows a dispatch is interleaved over. See dispatch.glsl. */
  int rows() {
    return gpu.limits().lavapipe() ? Runtime.getRuntime().availableProcessors() : 1;
  }

  /** Rasterises only depths, as floats, for a view without occlusion culling. */
  GpuBuffer rasterizeDepth(DrawQueue queue, GpuScene scene, CullView cullView) {
    RasterConstants constants = begin(queue, scene, cullView, Float.BYTES, 0);
    if (cullView.usesCompute(queue)) {
      phase(
          queue, constants, queue.computePhases.getFirst(), 0, specialization(scene, false, true));
    } else {
      gpu.commands().barrier();
    }
    return visibility.current();
  }

  /**
   * Returns the push constants by which later shaders find the visibility buffer and {@code
   * colours}.
   */
  RasterConstants rasterize(
      DrawQueue queue, GpuScene scene, CullView cullView, int samples, long colours) {
    RasterConstants constants = begin(queue, scene, cullView, Long.BYTES * samples, colours);
    List<Boolean> specialization = specialization(scene, samples > 1, false);
    DrawQueue.Phase occluders = queue.computePhases.getFirst();
    DrawQueue.Phase occludees = queue.computePhases.getLast();
    phase(queue, constants, occluders, 0, specialization);
    long depths =
        hiZ.build(
            constants.visibility(),
            constants.size(),
            samples,
            occluders.jobCount(),
            occludees.jobCount());
    phase(queue, constants, occludees, depths, specialization);
    return constants;
  }

  @Override
  public void close() {
    hiZ.close();
    List.of(rasterQueue, visibility, bands, groups).forEach(GrowableBuffer::close);
  }

  private List<Boolean> specialization(GpuScene scene, boolean multisampled, boolean shadow) {
    DrawState any = DrawState.forComputeRasterizer(scene.batches().groups());
    return HardwareRasterizer.specialization(
        any, false, gpu.limits().lavapipe(), false, List.of(multisampled, shadow));
  }

  private RasterConstants begin(
      DrawQueue queue, GpuScene scene, CullView cullView, int pixelBytes, long colours) {
    long bytes = (long) pixelBytes * cullView.width() * cullView.height();
    gpu.commands().barrier();
    gpu.commands().zero(visibility.scratch(bytes), bytes);
    return new RasterConstants(
        cullView.toClip(),
        rasterQueue.scratch(ScalarLayout.of(RasterQueue.class).size()).address(),
        visibility.current().address(),
        bands.scratch(Long.BYTES * (MAX_BANDS + 1L)).address(),
        colours,
        scene.geometry().vertices().address(),
        scene.geometry().indices().address(),
        new Vector2i(cullView.width(), cullView.height()),
        VertexFormat.FORMAT.stride() / Integer.BYTES,
        triangleBits(queue));
  }

  /** {@code depths} is the address of the Hi-Z pyramid to test against, or 0. */
  private void phase(
      DrawQueue queue,
      RasterConstants constants,
      DrawQueue.Phase phase,
      long depths,
      List<Boolean> specialization) {
    CommandEncoder commands = gpu.commands();
    commands.write(
        rasterQueue.current(),
        new RasterQueue(
            queue.instances.current().address(),
            queue.lods.current().address(),
            phase.commands(),
            phase.jobs(),
            queue.computePhases.getFirst().jobCount(),
            depths,
            queue.triangles,
            depths == 0 ? 0 : HiZPyramid.LEVELS,
            MAX_BANDS,
            queue.triangles != 0));
    commands.zero(bands.current(), Long.BYTES);
    commands.barrier();

    dispatchIndirect(
        pipelines.compute(Shader.VISIBILITY_RASTER, specialization),
        constants,
        phase.jobCount(),
        Integer.MAX_VALUE,
        1);
    int lanes = gpu.limits().lavapipe() ? 8 : 32;
    dispatchIndirect(
        pipelines.compute(Shader.VISIBILITY_BANDS, specialization, lanes),
        constants,
        constants.bands(),
        MAX_BANDS,
        lanes);
  }

  /** Dispatches {@code threadsEach} threads for each element of a count that only the GPU knows. */
  private void dispatchIndirect(
      Pipeline pipeline, RasterConstants constants, long count, int maxCount, int threadsEach) {
    GpuBuffer size = groups.scratch(3 * Integer.BYTES);
    var dispatch = new DispatchConstants(count, size.address(), maxCount, threadsEach, rows());
    gpu.commands().compute(pipelines.compute(Shader.DISPATCH_SIZE), dispatch, 1, 1);
    gpu.commands().compute(pipeline, constants, size);
  }
}
