package dev.diorama.editor.export.godot;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;

/** Gives lights the numbers from which Godot's importer makes the light that glTF describes. */
final class GodotLights {
  /** Godot takes the intensity as its energy, and one unit of that is π lux or candela. */
  static final float ENERGY = (float) (1 / Math.PI);

  private GodotLights() {}

  static void convert(Model model, ModelEditor result, AnimatedProperties animated) {
    for (int id : model.table(Kind.LIGHT).ids().toArray()) {
      JsonCursor json = model.field(Kind.LIGHT, id);
      Light light = Light.of(json);
      // Without a range, Godot would shade all within 4,096 m by it.
      Light brightest =
          light.withIntensity(
              Math.max(light.intensity(), animated.peak(Kind.LIGHT, id, "intensity")));
      Light converted =
          light
              .withIntensity(light.intensity() * ENERGY)
              .withRange(Math.max(brightest.reach(1), 0.001f))
              .withCone(innerCone(light), light.outerCone());
      result.set(Kind.LIGHT, id, new Entry(converted.writtenOver(json.object())));
    }
  }

  /**
   * Godot has no inner cone. Its spot fades by {@code 1 - x^(1 / attenuation)}, where x is the
   * share of the cone's solid angle, and its importer sets the attenuation to {@code 0.2 / (1 -
   * inner / outer) - 0.1}. This is the inner angle for which that spot gives as much light as
   * glTF's.
   */
  private static float innerCone(Light light) {
    return (float) (light.outerCone() * Math.max(1 - 0.2 / (coneAttenuation(light) + 0.1), 0));
  }

  /** The attenuation at which Godot's spot gives as much light as glTF's. */
  static double coneAttenuation(Light light) {
    double full = (1 - Math.cos(light.innerCone())) / (1 - Math.cos(light.outerCone()));
    // glTF's falloff is a square, whose mean is a third.
    double mean = full + (1 - full) / 3;
    return (1 - mean) / mean;
  }
}
