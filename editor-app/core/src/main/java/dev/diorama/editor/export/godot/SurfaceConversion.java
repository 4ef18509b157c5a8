package dev.diorama.editor.export.godot;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.MaterialExtensions;
import dev.diorama.assets.material.Rgba;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector4f;

/**
 * Approximates in glTF's core metallic-roughness model what Godot's importer does not read. A
 * strong or coloured specular reflection becomes metal, and transmission becomes alpha blending.
 *
 * @param cutoff the alpha below which a texel is dropped, if the material is masked
 * @param output the base colour or the metallic-roughness map
 */
record SurfaceConversion(
    Rgba baseColor,
    float metallic,
    float roughness,
    Material.AlphaMode alphaMode,
    float cutoff,
    MaterialExtensions layers,
    Material.Channel output) {
  /** The maps that it reads, in the order of its inputs. */
  static final List<Material.Channel> INPUTS =
      List.of(
          Material.Channel.BASE_COLOR,
          Material.Channel.METALLIC_ROUGHNESS,
          Material.Channel.SPECULAR,
          Material.Channel.SPECULAR_COLOR,
          Material.Channel.TRANSMISSION);

  /** What the core model reflects head on where it is not metal. */
  static final float DIELECTRIC = 0.04f;

  /** Blending fades highlights too, so even clear glass keeps some opacity. */
  private static final float CLEAREST = 0.9f;

  /** Blending cannot blur, so the roughest glass scatters this share of the light instead. */
  private static final float FROSTING = 0.45f;

  static SurfaceConversion of(Material material, Material.Channel output) {
    return new SurfaceConversion(
        material.baseColor(),
        material.metallic(),
        material.roughness(),
        material.alphaMode(),
        material.alphaCutoff(),
        material.layers(),
        output);
  }

  static boolean isGlass(Material material) {
    return !material.unlit()
        && material.layers().transmission() > 0
        && !material.layers().glossy()
        && (material.metallic() < 1 || material.map(Material.Channel.METALLIC_ROUGHNESS) != null);
  }

  /** Whether its reflection differs enough from the core model's to be worth new maps. */
  static boolean isSpecular(Material material) {
    return !material.unlit()
        && (material.layers().glossy()
            || (!isGlass(material) && reflectance(material.layers()) > 0.1f));
  }

  static float reflectance(MaterialExtensions layers) {
    return layers.reflectance().max() * layers.specular();
  }

  /** The result for a material without maps. */
  Vector4f constant() {
    return apply(INPUTS.stream().map(_ -> new Vector4f(1)).toArray(Vector4f[]::new));
  }

  /** Takes a texel of each of the {@link #INPUTS}, and overwrites the first. */
  Vector4f apply(Vector4f[] inputs) {
    Vector3f colour = baseColor.rgb().mul(inputs[0].x, inputs[0].y, inputs[0].z);
    float alpha = baseColor.alpha() * inputs[0].w;
    float metal = Math.clamp(metallic * inputs[1].z, 0, 1);
    float rough =
        Math.clamp(
            layers.glossy() ? 1 - (1 - roughness) * inputs[3].w : roughness * inputs[1].y, 0, 1);
    if (layers.transmission() > 0 && !layers.glossy()) {
      // Blending cannot tint what is behind, so the tint is left in the surface's own colour.
      float passed =
          layers.transmission()
              * inputs[4].x
              * (1 - metal)
              * Math.min(mean(colour), 1)
              * (1 - DIELECTRIC - FROSTING * rough * rough);
      float through = Math.min(passed, CLEAREST);
      colour.sub(passed, passed, passed).max(new Vector3f()).div(1 - through);
      alpha = coverage(alpha) * (1 - through);
    } else {
      Vector3f dielectric =
          layers
              .reflectance()
              .rgb()
              .mul(inputs[3].x, inputs[3].y, inputs[3].z)
              .min(new Vector3f(1))
              .mul(layers.specular() * inputs[2].w);
      Vector3f diffuse =
          new Vector3f(colour).mul((1 - metal) * (1 - largest(dielectric)) / (1 - DIELECTRIC));
      Vector3f specular = dielectric.lerp(colour, metal);
      metal = solveMetallic(mean(diffuse), mean(specular));
      // Each of the two equations gives a base colour. Their sum holds for any amount of metal.
      float rest = DIELECTRIC * (1 - metal);
      colour.set(diffuse).add(specular.sub(rest, rest, rest).max(new Vector3f()));
    }
    return output == Material.Channel.BASE_COLOR
        ? inputs[0].set(colour.min(new Vector3f(1)), alpha)
        : inputs[0].set(1, rough, metal, 1);
  }

  private float coverage(float alpha) {
    return switch (alphaMode) {
      case OPAQUE -> 1;
      case MASK -> alpha < cutoff ? 0 : 1;
      case BLEND -> alpha;
    };
  }

  /**
   * Solves {@code diffuse = base (1 - m)} and {@code specular = mix(DIELECTRIC, base, m)} for m.
   */
  private static float solveMetallic(float diffuse, float specular) {
    double b = diffuse + specular - 2 * DIELECTRIC;
    double c = DIELECTRIC - specular;
    return c >= 0
        ? 0
        : (float) Math.clamp((Math.sqrt(b * b - 4 * DIELECTRIC * c) - b) / (2 * DIELECTRIC), 0, 1);
  }

  private static float mean(Vector3f colour) {
    return (colour.x + colour.y + colour.z) / 3;
  }

  private static float largest(Vector3f colour) {
    return colour.get(colour.maxComponent());
  }
}
