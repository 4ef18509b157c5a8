package dev.diorama.assets.web;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.material.Material.TexelUsage;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.Texture;
import java.util.Set;

/**
 * What materials read from an image, which decides how it may be scaled and encoded.
 *
 * @param exact whether no lossy format will do: its texels are shown as squares, or it is read both
 *     as colour and as data
 */
record ImageUse(TexelUsage usage, Alpha alpha, boolean exact) {
  /** What its fourth channel means, from the least demanding to the most. */
  enum Alpha {
    UNUSED,
    /** The colour of what is clear does not show, and must not seep into what is not. */
    COVERAGE,
    DATA
  }

  private static final Set<String> COVERING = Set.of("baseColorTexture", "diffuseTexture");
  private static final Set<String> DATA_IN_ALPHA =
      Set.of(
          "specularTexture",
          "specularGlossinessTexture",
          "sheenRoughnessTexture",
          "diffuseTransmissionTexture");

  static ImageUse of(JsonCursor material, JsonCursor map, Texture texture) {
    String name = TextureInfos.name(map);
    boolean opaque = material.get("alphaMode").text("OPAQUE").equals("OPAQUE");
    Alpha alpha =
        DATA_IN_ALPHA.contains(name)
            ? Alpha.DATA
            : COVERING.contains(name) && !opaque ? Alpha.COVERAGE : Alpha.UNUSED;
    return new ImageUse(
        TextureInfos.usage(map), alpha, texture.sampler().magnify() == Sampler.Filter.NEAREST);
  }

  boolean isColour() {
    return usage == TexelUsage.COLOUR;
  }

  ImageUse and(ImageUse other) {
    // Where one use ignores alpha, the colour of what is clear shows after all.
    return new ImageUse(
        isColour() || other.usage == TexelUsage.DATA ? usage : other.usage,
        alpha == other.alpha ? alpha : Alpha.DATA,
        exact || other.exact || isColour() != other.isColour());
  }
}
