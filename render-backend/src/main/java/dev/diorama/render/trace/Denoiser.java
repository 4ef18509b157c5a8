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
  private static final int MAX_SPACING = 32;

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

  /** Records its steps, each as a submission of its own. A pass of paths must just have ended. */
  void record(PathAccumulator paths) {
    int step = 0;
    run(Shader.DENOISE_PREPARE, paths, step++, 0);
    for (int spacing = 1; spacing <= MAX_SPACING; spacing *= 2) {
      run(Shader.DENOISE_FILTER, paths, step++, spacing);
    }
    run(Shader.DENOISE_RESOLVE, paths, step, 0);
  }

  @Override
  public void close() {
    all.forEach(tracer.gpu.timeline()::retire);
  }

  private GpuBuffer allocate(long pixelBytes) {
    all.add(new GpuBuffer(tracer.gpu, GpuBuffer.Usage.DEVICE, pixelBytes * size.x() * size.y()));
    return all.getLast();
  }

  private void run(Shader shader, PathAccumulator paths, int step, int spacing) {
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
            spacing);
    tracer.gpu.commands().compute(tracer.pipelines.compute(shader), constants, size.x(), size.y());
    tracer.gpu.timeline().submit();
  }
}
