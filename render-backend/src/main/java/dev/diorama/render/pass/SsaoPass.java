package dev.diorama.render.pass;

import dev.diorama.render.api.View;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.CommandEncoder;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuImage;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GraphicsState;
import dev.diorama.render.vk.GraphicsState.BlendMode;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import java.util.List;

/**
 * Screen-space ambient occlusion (SSAO), horizon-based, from the depth of opaque surfaces. It dims
 * only the environment's light, whose share of each sample the surfaces have left in alpha: that
 * spares a second attachment.
 */
final class SsaoPass implements GpuResource {
  record SsaoConstants(long raw, long blurred) implements ShaderStruct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final GrowableBuffer raw;
  private final GrowableBuffer blurred;

  SsaoPass(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    raw = new GrowableBuffer(gpu);
    blurred = new GrowableBuffer(gpu);
  }

  /**
   * Takes resolved depths. It runs in compute, at which data-centre GPUs are far quicker than at
   * fragments.
   */
  void compute(View view, GpuImage depths) {
    long pixels = (long) view.width() * view.height();
    raw.scratch(2 * Float.BYTES * pixels);
    blurred.scratch(Float.BYTES * pixels);
    CommandEncoder commands = gpu.commands();
    commands.bindInput(depths);
    for (Shader shader : List.of(Shader.SSAO_HORIZONS, Shader.SSAO_BLUR)) {
      commands.compute(pipelines.compute(shader), constants(), view.width(), view.height());
    }
  }

  /**
   * Runs within the forward pass, right after {@link #compute}. Alpha is coverage again afterwards.
   */
  void apply(Attachments targets) {
    draw(Shader.SSAO_MULTIPLY, BlendMode.MULTIPLY_ALPHA, targets);
    draw(Shader.SSAO_DARKEN, BlendMode.DARKEN_BY_ALPHA, targets);
  }

  @Override
  public void close() {
    raw.close();
    blurred.close();
  }

  private void draw(Shader shader, BlendMode blendMode, Attachments on) {
    var state = GraphicsState.fullscreen(Shader.FULLSCREEN_VERTEX, shader, blendMode, on);
    gpu.commands().drawFullscreen(pipelines.graphics(state), constants());
  }

  private SsaoConstants constants() {
    return new SsaoConstants(raw.current().address(), blurred.current().address());
  }
}
