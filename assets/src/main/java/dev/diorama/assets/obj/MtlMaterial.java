package dev.diorama.assets.obj;

import dev.diorama.assets.image.PixelOperation;
import dev.diorama.assets.image.PixelOperation.Greyscale;
import dev.diorama.assets.interchange.BakedImage;
import dev.diorama.assets.interchange.VisibleScene;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.MaterialExtensions;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.TextureRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.joml.Matrix3x2f;
import org.jspecify.annotations.Nullable;

/**
 * One material in MTL's terms, with the usual PBR extension. Colours are linear, and each map has
 * its factor baked in, since that is how Blender reads them: it ignores a factor that has a map.
 */
final class MtlMaterial {
  /** The maps that MTL has a word for. The first that a material has decides its UVs. */
  static final Set<Channel> CHANNELS =
      Collections.unmodifiableSet(
          EnumSet.of(
              Channel.BASE_COLOR,
              Channel.METALLIC_ROUGHNESS,
              Channel.NORMAL,
              Channel.OCCLUSION,
              Channel.EMISSIVE,
              Channel.SPECULAR_COLOR));

  /** A line of the material, which ends with an image's file name if it has an image. */
  record Statement(String text, @Nullable BakedImage image) {}

  private final VisibleScene scene;
  private final Material material;
  private final Predicate<BakedImage> affordable;
  private final List<Statement> statements = new ArrayList<>();

  /** A tint is baked into its map only if that is {@code affordable}. */
  MtlMaterial(VisibleScene scene, Material material, Predicate<BakedImage> affordable) {
    this.scene = scene;
    this.material = material;
    this.affordable = affordable;
    colour("Kd", Channel.BASE_COLOR, material.baseColor());
    opacity();
    add("illum", material.unlit() ? 0 : 2);
    if (!material.unlit()) {
      colour("Ke", Channel.EMISSIVE, material.emission());
      colour("Ks", Channel.SPECULAR_COLOR, specular(material));
      surface();
      layers(material.layers());
    }
  }

  List<Statement> statements() {
    return statements;
  }

  /** The map whose UV set and transform the vertices get, since an OBJ has one UV for each. */
  static Optional<TextureRef> leadingMap(VisibleScene scene, Material material) {
    return CHANNELS.stream().flatMap(channel -> scene.map(material, channel).stream()).findFirst();
  }

  /**
   * The {@code -s} and {@code -o} options that lead from the leading map's UVs to this map's. Empty
   * if a scale and an offset cannot do that.
   */
  static Optional<String> uvOptions(VisibleScene scene, Material material, TextureRef map) {
    TextureRef lead = leadingMap(scene, material).orElse(map);
    if (map.uvSet() != lead.uvSet()) {
      return Optional.empty();
    }
    if (map.transform().equals(lead.transform())) {
      return Optional.of("");
    }
    Matrix3x2f m = map.transform().matrix().mul(lead.transform().matrix().invert());
    boolean aligned =
        Math.abs(m.m01) + Math.abs(m.m10) <= 1e-6f * (Math.abs(m.m00) + Math.abs(m.m11));
    // OBJ's V runs up the image.
    return m.isFinite() && aligned
        ? Optional.of("-s %s %s 1 -o %s %s 0 ".formatted(m.m00, m.m11, m.m20, 1 - m.m11 - m.m21))
        : Optional.empty();
  }

  /** As Blender's specular level, where a half is the reflectance of the index of refraction. */
  static Rgba specular(Material material) {
    MaterialExtensions layers = material.layers();
    return layers
        .reflectance()
        .times(
            layers.specular()
                / Math.max(2 * MaterialExtensions.f0(layers.ior()), Float.MIN_NORMAL));
  }

  private void colour(String keyword, Channel channel, Rgba factor) {
    // Pixels stop at one, so any brightness above that stays in the factor.
    float brightness = Math.max(factor.max(), 1);
    PixelOperation tint = PixelOperation.Tint.of(factor.times(1 / brightness));
    Optional<TextureRef> map = held(channel).filter(_ -> factor.max() > 0);
    boolean baked = map.isPresent() && affordable.test(new BakedImage(map.get().image(), tint));
    Rgba rest = baked ? Rgba.WHITE.times(brightness) : factor;
    add(keyword, rest.red(), rest.green(), rest.blue());
    map.ifPresent(_ -> map("map_" + keyword, channel, baked ? tint : PixelOperation.NONE));
  }

  private void opacity() {
    if (material.usesAlpha()) {
      float cutoff = material.alphaMode() == AlphaMode.MASK ? material.alphaCutoff() : 0;
      PixelOperation.Opacity opacity =
          new PixelOperation.Opacity(material.baseColor().alpha(), cutoff);
      // Readers disagree on which channel counts, so all four get the opacity.
      add("d", map("map_d", Channel.BASE_COLOR, opacity) ? 1 : opacity.of(1));
    }
  }

  private void surface() {
    float gloss = 1 - material.roughness();
    // For readers that know only Phong, with the exponent that Blender inverts.
    add("Ns", 1000 * gloss * gloss);
    boolean roughnessMap =
        material.layers().glossy()
            ? map("map_Pr", Channel.SPECULAR_COLOR, Greyscale.roughnessOfGloss(gloss))
            : map("map_Pr", Channel.METALLIC_ROUGHNESS, new Greyscale(1, material.roughness(), 0));
    add("Pr", roughnessMap ? 1 : material.roughness());
    boolean metallicMap =
        material.metallic() > 0
            && map("map_Pm", Channel.METALLIC_ROUGHNESS, new Greyscale(2, material.metallic(), 0));
    add("Pm", metallicMap ? 1 : material.metallic());
    map("map_Ka", Channel.OCCLUSION, Greyscale.occlusion(material.occlusionStrength()));
    // Blender reads only the first. Those that take it for heights prefer the second.
    PixelOperation normals = PixelOperation.NormalScale.of(material.normalScale());
    map("map_Bump -bm 1", Channel.NORMAL, normals);
    map("norm", Channel.NORMAL, normals);
  }

  private void layers(MaterialExtensions layers) {
    add("Ni", layers.ior());
    if (layers.transmission() > 0) {
      add("Tf", layers.transmission(), layers.transmission(), layers.transmission());
    }
    if (layers.sheen().max() > 0) {
      add("Ps", layers.sheen().max());
    }
    if (layers.coat() > 0) {
      add("Pc", layers.coat());
      add("Pcr", layers.coatRoughness());
    }
  }

  private Optional<TextureRef> held(Channel channel) {
    return scene.map(material, channel).filter(map -> uvOptions(scene, material, map).isPresent());
  }

  /** Returns whether the material has that map, on UVs that the file holds. */
  private boolean map(String keyword, Channel channel, PixelOperation operation) {
    Optional<TextureRef> map = held(channel);
    map.ifPresent(it ->
        statements.add(
            new Statement(
                keyword + " " + uvOptions(scene, material, it).orElseThrow(),
                new BakedImage(it.image(), operation))));
    return map.isPresent();
  }

  private void add(String keyword, float... numbers) {
    StringBuilder text = new StringBuilder(keyword);
    for (float number : numbers) {
      text.append(' ')
          .append(number == (int) number ? Integer.toString((int) number) : Float.toString(number));
    }
    statements.add(new Statement(text.toString(), null));
  }
}
