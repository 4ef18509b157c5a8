package dev.diorama.assets.animation;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Accessor;

/** Reads the accessors that motion is made from. */
final class AnimationAccessors {
  private AnimationAccessors() {}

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
