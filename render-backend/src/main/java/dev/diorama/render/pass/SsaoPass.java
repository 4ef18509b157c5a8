package dev.diorama.render.pass;

import dev.diorama.render.api.View;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import java.util.List;

/**
 * Screen-space ambient occlusion (SSAO), horizon-based and at half resolution, from the depths of
 * the visibility buffer. Shading upsamples it.
 */
final class SsaoPass implements GpuResource {
  record SsaoConstants(long from, long to) implements ShaderStruct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final GrowableBuffer texels;

  SsaoPass(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    texels = new GrowableBuffer(gpu);
  }

  /** Reads the bound view, and returns the address of the result. */
  long record(View view) {
    int width = Math.ceilDiv(view.width(), 2);
    int height = Math.ceilDiv(view.height(), 2);
    long bytes = (long) Integer.BYTES * width * height;
    long first = texels.scratch(2 * bytes).address();
    var step = new SsaoConstants(first + bytes, first);
    for (Shader shader : List.of(Shader.SSAO_DEPTHS, Shader.SSAO_HORIZONS, Shader.SSAO_BLUR)) {
      gpu.commands().dispatchPixels(pipelines.compute(shader), step, width, height);
      step = new SsaoConstants(step.to(), step.from());
    }
    return step.from();
  }

  @Override
  public void close() {
    texels.close();
  }
}
