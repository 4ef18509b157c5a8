package dev.diorama.assets.animation;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.ElementType;
import java.util.function.IntFunction;

/** Reads the accessors that motion is made from. */
final class AnimationAccessors {
  private AnimationAccessors() {}

  /** A vertex attribute's numbers. Refuses one of another type, or with too few elements. */
  static float[] attribute(
      JsonCursor attribute, ElementType element, int vertices, IntFunction<Accessor> accessors) {
    Accessor accessor = accessors.apply(attribute.natural());
    if (accessor.element() != element || accessor.count() < vertices) {
      throw attribute.refusal(
          "which lacks a %s for each of %d vertices".formatted(element, vertices));
    }
    return finite(accessor, attribute);
  }

  /** Refuses, naming {@code reference}, an accessor that holds a NaN or an infinity. */
  static float[] finite(Accessor accessor, JsonCursor reference) {
    float[] numbers = accessor.floats();
    for (float number : numbers) {
      if (!Float.isFinite(number)) {
        throw reference.refusal("which holds " + number);
      }
    }
    return numbers;
  }
}
