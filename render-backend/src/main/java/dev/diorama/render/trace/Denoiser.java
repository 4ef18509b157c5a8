package dev.diorama.render.trace;

import dev.diorama.assets.Refusal;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector2i;
import org.joml.Vector2ic;
import org.joml.Vector3fc;

/**
 * The denoiser of traced pictures; see denoising.glsl. It leaves half-float colours and depths, in
 * rows from the top.
 */
final class Denoiser implements GpuResource {
  record DenoiseConstants(
      long sums,
      long guides,
      long source,
      long target,
      long colours,
      long depths,
      Vector2ic size,
      int samples,
      int spacing)
      implements ShaderStruct {}

  /** Only its layout is used. */
  record DenoiserGuide(Vector3fc position, int normal) implements ShaderStruct {}

  private static final int SIGNAL_BYTES = 16;

  /**
   * The first prepares and the last resolves. Each of the others filters twice as widely as the one
   * before.
   */
  static final int STEPS = 8;

  final GpuBuffer colours;
  final GpuBuffer depths;
  private final PathTracer tracer;
  private final Vector2ic size;
  private final GpuBuffer guides;
  private final List<GpuBuffer> signals;
  private final List<GpuBuffer> all = new ArrayList<>();

  Denoiser(PathTracer tracer, int width, int height) {
    this.tracer = tracer;
    size = new Vector2i(width, height);
    try {
      colours = allocate(4 * Short.BYTES);
      depths = allocate(Float.BYTES);
      guides = allocate(ScalarLayout.of(DenoiserGuide.class).size());
      signals = List.of(allocate(SIGNAL_BYTES), allocate(SIGNAL_BYTES));
    } catch (Refusal e) {
      close();
      throw e;
    }
  }

  /**
   * Runs one step, and waits for it. A pass of paths must just have ended. Only the last step
   * changes the result.
   */
  void run(PathAccumulator paths, int step) {
    Shader shader =
        step == 0
            ? Shader.DENOISE_PREPARE
            : step < STEPS - 1 ? Shader.DENOISE_FILTER : Shader.DENOISE_RESOLVE;
    var constants =
        new DenoiseConstants(
            paths.sums.address(),
            guides.address(),
            signals.get(1 - step % 2).address(),
            signals.get(step % 2).address(),
            colours.address(),
            depths.address(),
            size,
            paths.samples(),
            (1 << step) / 2);
    tracer.gpu.commands().dispatch(tracer.pipelines.compute(shader), constants, size.x(), size.y());
    tracer.gpu.timeline().waitIdle();
  }

  @Override
  public void close() {
    all.forEach(tracer.gpu.timeline()::retire);
  }

  private GpuBuffer allocate(long pixelBytes) {
    all.add(new GpuBuffer(tracer.gpu, GpuBuffer.Usage.DEVICE, pixelBytes * size.x() * size.y()));
    return all.getLast();
  }
}
