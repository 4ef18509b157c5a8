package dev.diorama.assets.usd;

import dev.diorama.assets.image.PixelOperation;
import dev.diorama.assets.image.PixelOperation.Greyscale;
import dev.diorama.assets.interchange.BakedImage;
import dev.diorama.assets.interchange.VisibleScene;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.Material.TexelUsage;
import dev.diorama.assets.material.MaterialExtensions;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.TextureRef;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** One material as the inputs of a {@code UsdPreviewSurface}. */
final class PreviewSurface {
  /** The maps that it has an input for. */
  static final Set<Channel> CHANNELS =
      Set.of(
          Channel.BASE_COLOR,
          Channel.METALLIC_ROUGHNESS,
          Channel.NORMAL,
          Channel.OCCLUSION,
          Channel.EMISSIVE,
          Channel.SPECULAR_COLOR,
          Channel.CLEARCOAT,
          Channel.CLEARCOAT_ROUGHNESS);

  /**
   * Clear glass keeps this much opacity, or readers that take opacity as coverage would not show
   * it.
   */
  private static final float GLASS_OPACITY = 0.2f;

  /** What feeds an input. */
  sealed interface InputSource {}

  record Constant(List<Float> numbers) implements InputSource {}

  /** A primvar of the mesh, and what stands in for it on a mesh that has none. */
  record Primvar(String name, Constant fallback) implements InputSource {}

  /** One output of a texture, such as {@code rgb} or {@code a}. */
  record TextureOutput(UvTexture texture, String output) implements InputSource {}

  /** A {@code UsdUVTexture}. No other texture of the material has its name. */
  record UvTexture(String name, TextureRef map, BakedImage image, TexelUsage usage, Rgba scale) {}

  private final VisibleScene scene;
  private final Material material;
  private final Map<String, InputSource> inputs = new LinkedHashMap<>();

  /** {@code vertexColours} says whether any mesh with this material has them. */
  PreviewSurface(VisibleScene scene, Material material, boolean vertexColours) {
    this.scene = scene;
    this.material = material;
    baseColour(vertexColours);
    if (material.unlit()) {
      inputs.put("color3f inputs:diffuseColor", constant(0, 0, 0));
      inputs.put("float inputs:roughness", constant(1));
      inputs.put("float inputs:ior", constant(1));
    } else {
      surface();
      layers(material.layers());
    }
  }

  /** By declaration. */
  Map<String, InputSource> inputs() {
    return inputs;
  }

  /** Whether its reflection has a colour, which only the workflow without metals can hold. */
  static boolean hasSpecularColour(Material material) {
    return !material.layers().reflectance().isGrey()
        || material.map(Channel.SPECULAR_COLOR) != null;
  }

  private void baseColour(boolean vertexColours) {
    MaterialExtensions layers = material.layers();
    boolean mask = material.usesAlpha() && material.alphaMode() == AlphaMode.MASK;
    float solid = mask ? 1 : 1 - layers.transmission() * (1 - GLASS_OPACITY);
    Rgba base =
        material
            .baseColor()
            .withAlpha(material.usesAlpha() ? material.baseColor().alpha() * solid : solid);
    Optional<UvTexture> texture = texture(Channel.BASE_COLOR, PixelOperation.NONE, base);
    Constant alpha = constant(base.alpha());
    connect(
        material.unlit() ? "color3f inputs:emissiveColor" : "color3f inputs:diffuseColor",
        texture,
        "rgb",
        vertexColours ? new Primvar("displayColor", rgb(base)) : rgb(base));
    if (material.usesAlpha()) {
      connect(
          "float inputs:opacity",
          texture,
          "a",
          vertexColours ? new Primvar("displayOpacity", alpha) : alpha);
    } else {
      inputs.put("float inputs:opacity", alpha);
    }
    if (mask) {
      inputs.put("float inputs:opacityThreshold", constant(material.alphaCutoff()));
    }
  }

  private void surface() {
    colour("emissiveColor", Channel.EMISSIVE, material.emission());
    Optional<UvTexture> packed =
        texture(
            Channel.METALLIC_ROUGHNESS,
            PixelOperation.NONE,
            new Rgba(1, material.roughness(), material.metallic(), 1));
    Optional<UvTexture> gloss =
        scene
            .map(material, Channel.SPECULAR_COLOR)
            .filter(_ -> material.layers().glossy())
            .map(map ->
                new UvTexture(
                    "ROUGHNESS",
                    map,
                    new BakedImage(
                        map.image(), Greyscale.roughnessOfGloss(1 - material.roughness())),
                    TexelUsage.DATA,
                    Rgba.WHITE));
    connect("float inputs:metallic", packed, "b", constant(material.metallic()));
    connect(
        "float inputs:roughness",
        packed.or(() -> gloss),
        packed.isPresent() ? "g" : "r",
        constant(material.roughness()));
    // usdchecker allows a normal map only the scale and bias that unpack it, so strengths are
    // baked.
    float strength = material.occlusionStrength();
    PixelOperation occlusion = strength == 1 ? PixelOperation.NONE : Greyscale.occlusion(strength);
    connect(
        "float inputs:occlusion",
        texture(Channel.OCCLUSION, occlusion, Rgba.WHITE),
        "r",
        constant(1));
    PixelOperation normals = PixelOperation.NormalScale.of(material.normalScale());
    connect(
        "normal3f inputs:normal",
        texture(Channel.NORMAL, normals, new Rgba(2, 2, 2, 1)),
        "rgb",
        constant(0, 0, 1));
  }

  private void layers(MaterialExtensions layers) {
    Rgba f0 = layers.reflectance().times(layers.specular());
    if (hasSpecularColour(material) && material.metallic() == 0) {
      inputs.put("int inputs:useSpecularWorkflow", constant(1));
      colour("specularColor", Channel.SPECULAR_COLOR, f0);
    }
    // The index of refraction is all that sets a grey reflection's strength.
    double root = Math.min(Math.sqrt(Math.max(f0.max(), 0)), 0.99);
    boolean plain = f0.max() == MaterialExtensions.f0(layers.ior()) && layers.ior() >= 1;
    inputs.put(
        "float inputs:ior", constant(plain ? layers.ior() : (float) ((1 + root) / (1 - root))));
    if (layers.coat() > 0) {
      scalar("clearcoat", Channel.CLEARCOAT, "r", layers.coat());
      scalar("clearcoatRoughness", Channel.CLEARCOAT_ROUGHNESS, "g", layers.coatRoughness());
    }
  }

  private void colour(String name, Channel channel, Rgba factor) {
    connect(
        "color3f inputs:" + name,
        texture(channel, PixelOperation.NONE, factor),
        "rgb",
        rgb(factor));
  }

  private void scalar(String name, Channel channel, String output, float factor) {
    connect(
        "float inputs:" + name,
        texture(channel, PixelOperation.NONE, Rgba.WHITE.times(factor)),
        output,
        constant(factor));
  }

  private void connect(
      String declaration, Optional<UvTexture> texture, String output, InputSource otherwise) {
    inputs.put(
        declaration, texture.isPresent() ? new TextureOutput(texture.get(), output) : otherwise);
  }

  private Optional<UvTexture> texture(Channel channel, PixelOperation operation, Rgba scale) {
    return scene
        .map(material, channel)
        .map(map ->
            new UvTexture(
                channel.name(),
                map,
                new BakedImage(map.image(), operation),
                channel.usage(),
                scale));
  }

  private static Constant rgb(Rgba colour) {
    return constant(colour.red(), colour.green(), colour.blue());
  }

  private static Constant constant(float... numbers) {
    return new Constant(IntStream.range(0, numbers.length).mapToObj(i -> numbers[i]).toList());
  }
}
