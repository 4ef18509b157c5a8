package dev.diorama.render.pass;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_B8G8R8A8_UNORM;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_UNORM;

import dev.diorama.render.View;
import dev.diorama.render.View.Background;
import dev.diorama.render.vk.Attachments;
import dev.diorama.render.vk.Commands;
import dev.diorama.render.vk.Drawing;
import dev.diorama.render.vk.Drawing.Coverage;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Image;
import dev.diorama.render.vk.Pipeline;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;
import dev.diorama.shaders.Shader;
import org.joml.Vector4f;
import org.joml.Vector4fc;

/** From linear light to bytes. The background comes in after tone mapping, and so stays exact. */
final class FinishPass implements Resource {
  record FinishStep(Vector4fc background) implements Struct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final Target bytes;

  FinishPass(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    bytes = new Target(gpu);
  }

  Image record(View view, Image light, boolean toneMapped) {
    boolean forWindow = view.encoding() == View.Encoding.PREMULTIPLIED_BGRA;
    Image result =
        bytes.fit(view, forWindow ? VK_FORMAT_B8G8R8A8_UNORM : VK_FORMAT_R8G8B8A8_UNORM, 1);
    var target = new Attachments(result, null, null, true);
    boolean sky = view.background() instanceof Background.Sky;
    Pipeline pipeline =
        pipelines.graphics(
            Drawing.screen(
                Shader.SCREEN_VERTEX,
                Shader.FINISH,
                Coverage.SOLID,
                target,
                view.lit() && toneMapped,
                sky,
                forWindow,
                toneMapped));
    var step =
        new FinishStep(
            view.background() instanceof Background.Colour(int rgb)
                ? new Vector4f(rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255, 255).div(255)
                : new Vector4f(0));
    Commands commands = gpu.commands();
    commands.bindInput(light);
    commands.render(target, () -> commands.drawScreen(pipeline, step));
    return result;
  }

  @Override
  public void close() {
    bytes.close();
  }
}
