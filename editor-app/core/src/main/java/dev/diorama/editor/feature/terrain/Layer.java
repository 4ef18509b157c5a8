package dev.diorama.editor.feature.terrain;

import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import org.joml.Vector2d;

/**
 * One of a terrain's materials, with the rule that says where it lies unless it is painted over.
 */
public record Layer(
    @Doc("A library material. If there is none, the layer is plain and matt.") @Ref(Kind.MATERIAL)
        int material,
    @Doc("A library texture, in place of the material's colour.") @Ref(Kind.IMAGE) int texture,
    @Doc("Multiplies the colour.") Rgba tint,
    @Doc(
            value = "The distance after which its textures repeat.",
            unit = "m",
            min = 0.01,
            max = 10_000,
            step = 0.02,
            otherwise = "4")
        double repeat,
    @Doc(
            value =
                "Where it lies without being painted. Later layers cover earlier ones, and the first lies everywhere.",
            otherwise = "\"none\"")
        Rule rule,
    @Doc(
            value = "The least slope of the rule `range`.",
            unit = "°",
            min = 0,
            max = 90,
            step = 0.5,
            otherwise = "0")
        double minSlope,
    @Doc(value = "Its greatest slope.", unit = "°", min = 0, max = 90, step = 0.5, otherwise = "90")
        double maxSlope,
    @Doc(
            value = "Its least height, in the terrain's own space.",
            unit = "m",
            step = 0.1,
            otherwise = "-10000")
        double minAltitude,
    @Doc(value = "Its greatest height.", unit = "m", step = 0.1, otherwise = "10000")
        double maxAltitude) {
  public static final int MAX_COUNT = 8;

  /** Over so many degrees and metres, a rule goes from covering nothing to covering all. */
  private static final double SOFT_SLOPE = 12;

  private static final double SOFT_ALTITUDE = 3;

  /** Where a layer lies by itself. */
  public enum Rule {
    NONE,
    /** Within its slopes and altitudes. */
    RANGE,
    /** Under and beside roads and lakes. */
    VERGES
  }

  public static Layer of(int material, int texture, double repeat, Rule rule, double minSlope) {
    return new Layer(material, texture, Rgba.WHITE, repeat, rule, minSlope, 90, -10_000, 10_000);
  }

  SlotLook look() {
    return SlotLook.PLAIN
        .withMaterial(material)
        .withImage(texture)
        .withTint(tint)
        .withTiling(new Vector2d(ChunkMesher.UV_UNIT / repeat));
  }

  /** From 0 to 1, and a half at a limit. */
  double coverage(double slope, double altitude, double verge) {
    return switch (rule) {
      case NONE -> 0;
      case VERGES -> verge;
      case RANGE -> {
        double bySlope =
            Math.min(minSlope > 0 ? slope - minSlope : 90, maxSlope < 90 ? maxSlope - slope : 90)
                / SOFT_SLOPE;
        yield Math.clamp(
            0.5
                + Math.min(
                    bySlope,
                    Math.min(altitude - minAltitude, maxAltitude - altitude) / SOFT_ALTITUDE),
            0,
            1);
      }
    };
  }
}
