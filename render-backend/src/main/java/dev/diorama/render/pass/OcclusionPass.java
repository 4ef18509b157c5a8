package dev.diorama.render.pass;

import dev.diorama.render.View;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.Commands;
import dev.diorama.render.vk.Drawing;
import dev.diorama.render.vk.Drawing.Coverage;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GrowingBuffer;
import dev.diorama.render.vk.Image;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;
import dev.diorama.shaders.Shader;
import java.util.List;

/**
 * Ambient occlusion, from the depth of what is opaque. It dims only the light of the environment,
 * whose share of each sample the surfaces have left in alpha: that spares a second attachment.
 */
final class OcclusionPass implements Resource {
  record OcclusionStep(long horizons, long hidden) implements Struct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final GrowingBuffer horizons;
  private final GrowingBuffer hidden;

  OcclusionPass(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    horizons = new GrowingBuffer(gpu);
    hidden = new GrowingBuffer(gpu);
  }

  /**
   * Takes depths of one sample a pixel. Data-centre GPUs are far quicker at compute than at
   * fragments.
   */
  void measure(View view, Image depths) {
    long pixels = (long) view.width() * view.height();
    horizons.scratch(2 * Float.BYTES * pixels);
    hidden.scratch(Float.BYTES * pixels);
    Commands commands = gpu.commands();
    commands.bindInput(depths);
    for (Shader shader : List.of(Shader.HORIZONS, Shader.SMOOTH)) {
      commands.compute(pipelines.compute(shader), step(), view.width(), view.height());
    }
  }

  /** Within the scene's pass, right after {@link #measure}. Alpha is coverage again afterwards. */
  void apply(Attachments targets) {
    draw(Shader.HIDDEN, Coverage.SCALES_ALPHA, targets);
    draw(Shader.DARKEN, Coverage.DARKENS, targets);
  }

  @Override
  public void close() {
    horizons.close();
    hidden.close();
  }

  private void draw(Shader shader, Coverage coverage, Attachments on) {
    var drawing = Drawing.screen(Shader.SCREEN_VERTEX, shader, coverage, on);
    gpu.commands().drawScreen(pipelines.graphics(drawing), step());
  }

  private OcclusionStep step() {
    return new OcclusionStep(horizons.current().address(), hidden.current().address());
  }
}
