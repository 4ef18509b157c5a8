package dev.diorama.render.pass;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32_SFLOAT;

import dev.diorama.render.View;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.Commands;
import dev.diorama.render.vk.Drawing;
import dev.diorama.render.vk.Drawing.Coverage;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Image;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;
import dev.diorama.shaders.Shader;

/**
 * Ambient occlusion, from the depth of what is opaque. It dims only the light of the environment,
 * whose share of each sample the surfaces have left in alpha: that spares a second attachment.
 */
final class OcclusionPass implements Resource {
  record HorizonStep(float reach) implements Struct {}

  record HiddenStep(float strength) implements Struct {}

  record DarkenStep(float alpha) implements Struct {}

  /** How far it looks, as a share of the picture's height. So it suits a scene of any scale. */
  private static final float REACH = 0.05f;

  private static final float STRENGTH = 1.6f;

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final Target horizons;

  OcclusionPass(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    horizons = new Target(gpu);
  }

  /** Takes depths of one sample a pixel. */
  void measure(View view, Image depths) {
    Image result = horizons.fit(view, VK_FORMAT_R32G32_SFLOAT, 1);
    var target = new Attachments(result, null, null, true);
    Commands commands = gpu.commands();
    commands.bindInput(depths);
    var step = new HorizonStep(REACH * view.height());
    commands.render(target, () -> draw(Shader.HORIZONS, Coverage.SOLID, target, step));
    commands.bindInput(result);
  }

  /** Within the scene's pass, right after {@link #measure}. Alpha is coverage again afterwards. */
  void apply(Attachments targets) {
    draw(Shader.HIDDEN, Coverage.SCALES_ALPHA, targets, new HiddenStep(STRENGTH));
    draw(Shader.DARKEN, Coverage.DARKENS, targets, new DarkenStep(1));
  }

  @Override
  public void close() {
    horizons.close();
  }

  private void draw(Shader shader, Coverage coverage, Attachments on, Struct step) {
    var drawing = Drawing.screen(Shader.SCREEN_VERTEX, shader, coverage, on);
    gpu.commands().drawScreen(pipelines.graphics(drawing), step);
  }
}
