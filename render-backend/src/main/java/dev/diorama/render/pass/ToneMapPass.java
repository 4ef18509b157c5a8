package dev.diorama.render.pass;

import dev.diorama.render.api.View;
import dev.diorama.render.api.View.Background;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;
import java.util.List;
import org.joml.Vector4f;
import org.joml.Vector4fc;

/**
 * Tone mapping and sRGB encoding. The background is composited after tone mapping, and so stays
 * exact.
 */
final class ToneMapPass implements GpuResource {
  record ToneMapConstants(Vector4fc background, long pixels, long bytes, BloomPass.BloomLevel bloom)
      implements ShaderStruct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final GrowableBuffer bytes;

  ToneMapPass(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    bytes = new GrowableBuffer(gpu);
  }

  /** Returns the pixels, in rows from the top with no gaps. The buffer may be larger. */
  GpuBuffer record(View view, HdrPicture picture, BloomPass.BloomLevel bloom, boolean toneMapped) {
    GpuBuffer result = bytes.scratch(4L * view.width() * view.height());
    List<Boolean> specialization =
        List.of(
            view.lit() && toneMapped,
            view.background() instanceof Background.Sky,
            view.encoding() == View.Encoding.PREMULTIPLIED_BGRA,
            toneMapped);
    var constants =
        new ToneMapConstants(
            view.background() instanceof Background.Colour(int rgb)
                ? new Vector4f(rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255, 255).div(255)
                : new Vector4f(0),
            picture.pixels(),
            result.address(),
            bloom);
    gpu.commands()
        .dispatchPixels(
            pipelines.compute(Shader.TONE_MAP, specialization),
            constants,
            view.width(),
            view.height());
    return result;
  }

  @Override
  public void close() {
    bytes.close();
  }
}
