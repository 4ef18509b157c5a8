package dev.diorama.render.pass;

import dev.diorama.render.View;
import dev.diorama.render.View.Background;
import dev.diorama.render.vk.Buffer;
import dev.diorama.render.vk.Commands;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GrowingBuffer;
import dev.diorama.render.vk.Image;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;
import dev.diorama.shaders.Shader;
import java.util.List;
import org.joml.Vector4f;
import org.joml.Vector4fc;

/** From linear light to bytes. The background comes in after tone mapping, and so stays exact. */
final class FinishPass implements Resource {
  record FinishStep(Vector4fc background, long bytes) implements Struct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final GrowingBuffer bytes;

  FinishPass(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    bytes = new GrowingBuffer(gpu);
  }

  /** The rows from the top, with no gaps. The buffer may be larger. */
  Buffer record(View view, Image light, boolean toneMapped) {
    Buffer result = bytes.scratch(4L * view.width() * view.height());
    List<Boolean> switches =
        List.of(
            view.lit() && toneMapped,
            view.background() instanceof Background.Sky,
            view.encoding() == View.Encoding.PREMULTIPLIED_BGRA,
            toneMapped);
    var step =
        new FinishStep(
            view.background() instanceof Background.Colour(int rgb)
                ? new Vector4f(rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255, 255).div(255)
                : new Vector4f(0),
            result.address());
    Commands commands = gpu.commands();
    commands.bindInput(light);
    commands.compute(
        pipelines.compute(Shader.FINISH, switches, Pipelines.GROUP_SIZE),
        step,
        view.width(),
        view.height());
    return result;
  }

  @Override
  public void close() {
    bytes.close();
  }
}
