package dev.diorama.editor.feature.terrain;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

/** Works out the colour that a layer has from afar. */
final class MeanColours {
  /**
   * Of each sRGB channel. A texture that is touched up then seldom makes the whole terrain again.
   */
  private static final int STEPS = 32;

  private static final int MOST_SAMPLES = 4099;
  private static final Map<Blob, Rgba> OF_IMAGES = Collections.synchronizedMap(new WeakHashMap<>());

  private MeanColours() {}

  static Rgba of(Layer layer, Model model) {
    Material material = model.material(layer.material());
    TextureRef map = material.map(Material.Channel.BASE_COLOR);
    boolean hasOwn = layer.texture() >= 0 && model.table(Kind.IMAGE).has(layer.texture());
    Blob image =
        hasOwn
            ? model.image(layer.texture()).bytes()
            : map == null ? null : model.image(map.image()).bytes();
    Rgba mean =
        (image == null ? Rgba.WHITE : OF_IMAGES.computeIfAbsent(image, MeanColours::measure))
            .times(layer.tint())
            .times(hasOwn ? Rgba.WHITE : material.baseColor());
    return Rgba.ofSrgb(
        rounded(mean.red()) << 16 | rounded(mean.green()) << 8 | rounded(mean.blue()));
  }

  private static int rounded(float linear) {
    return Math.clamp(Math.round(Rgba.toSrgb(linear) * STEPS) * 256 / STEPS, 1, 255);
  }

  private static Rgba measure(Blob image) {
    try {
      byte[] rgba = Images.decode(image).rgba();
      float[] sums = new float[3];
      for (long sample = 0; sample < MOST_SAMPLES; sample++) {
        int at = 4 * (int) (sample * (rgba.length / 4) / MOST_SAMPLES);
        for (int channel = 0; channel < 3; channel++) {
          sums[channel] += Rgba.toLinear((rgba[at + channel] & 255) / 255.0) / MOST_SAMPLES;
        }
      }
      return new Rgba(sums[0], sums[1], sums[2], 1);
    } catch (Refusal _) {
      // The viewport tells of a broken image.
      return Rgba.WHITE;
    }
  }
}
