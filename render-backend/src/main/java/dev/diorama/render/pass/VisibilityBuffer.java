package dev.diorama.render.pass;

import dev.diorama.render.api.DeviceReport;
import dev.diorama.render.scene.DrawState;
import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuImage;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GraphicsState;
import dev.diorama.render.vk.GraphicsState.BlendMode;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.shaders.Shader;
import java.util.List;

/**
 * Visibility buffer rendering for the opaque and masked primitives of a dense scene. The {@link
 * ComputeRasterizer} drops a triangle that misses every sample far sooner than the hardware does.
 * Each sample keeps its nearest triangle, is shaded once in compute, and is then written into the
 * render pass with its depth.
 */
final class VisibilityBuffer implements GpuResource {

  /** With fewer triangles, the passes over the whole picture cost more than they save. */
  private static final int MIN_TRIANGLES = 200_000;

  /** A larger picture's visibility and colour buffers would take more than half a gigabyte. */
  private static final long MAX_SAMPLES = 4L * 3840 * 2160;

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final ComputeRasterizer rasterizer;
  private final GrowableBuffer colours;

  VisibilityBuffer(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    rasterizer = new ComputeRasterizer(gpu, pipelines);
    colours = new GrowableBuffer(gpu);
  }

  /** The widest instance, in pixels, that is quicker to draw here; 0 if none is. */
  float maxWidth(GpuScene scene, int width, int height, int samples) {
    if (!gpu.limits().int64Atomics()
        || scene.meshes().placedTriangles() < MIN_TRIANGLES
        || (long) width * height > Math.min(MAX_SAMPLES / samples, Pipelines.MAX_THREADS)) {
      return 0;
    }
    // A large triangle takes much arithmetic here, which an integrated GPU cannot spare.
    return gpu.limits().lavapipe() || gpu.report().kind() == DeviceReport.Kind.DISCRETE ? 2048 : 32;
  }

  /**
   * Rasterises and shades before the render pass, and returns the resolve, which must be that
   * pass's first draw. If the view {@link CullView#usesCompute}, the resolve replaces the clear.
   */
  Runnable draw(
      DrawQueue queue,
      GpuScene scene,
      CullView cullView,
      HardwareRasterizer.Style style,
      Attachments on) {
    if (!cullView.usesCompute(queue)) {
      return () -> {};
    }
    boolean coloured = style.fragment() == Shader.SURFACE_COLOUR;
    int samples = on.formats().samples();
    int pixels = cullView.width() * cullView.height();
    long address = colours.scratch(coloured ? (long) Long.BYTES * pixels * samples : 0).address();
    var constants = rasterizer.rasterize(queue, scene, cullView, samples, address);
    gpu.commands().endPass("visibility");
    if (coloured) {
      DrawState any = DrawState.forComputeRasterizer(scene.batches().groups());
      List<Boolean> specialization =
          HardwareRasterizer.specialization(
              any, false, gpu.limits().lavapipe(), style.lit(), style.specialization());
      gpu.commands()
          .compute(
              pipelines.compute(Shader.VISIBILITY_SHADE, specialization, samples),
              constants,
              Math.ceilDiv(pixels, rasterizer.rows()),
              rasterizer.rows());
    }
    gpu.commands().endPass("shading");
    gpu.timeline().submitPartial();
    Shader resolve = coloured ? Shader.VISIBILITY_RESOLVE_COLOUR : Shader.VISIBILITY_RESOLVE_ID;
    var state =
        GraphicsState.fullscreen(
            Shader.FULLSCREEN_VERTEX, resolve, BlendMode.OPAQUE_NO_DEPTH_TEST, on, samples > 1);
    return () -> gpu.commands().drawFullscreen(pipelines.graphics(state), constants);
  }

  /**
   * Overwrites one cascade of a shadow atlas, from column {@code left}, with compute-rasterised
   * depths.
   */
  void drawShadow(DrawQueue queue, GpuScene scene, CullView cullView, GpuImage map, int left) {
    map.upload(rasterizer.rasterizeDepth(queue, scene, cullView), left, cullView.width());
  }

  @Override
  public void close() {
    rasterizer.close();
    colours.close();
  }
}
