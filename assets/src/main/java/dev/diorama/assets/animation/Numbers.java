package dev.diorama.assets.animation;

import dev.diorama.assets.json.Field;
import dev.diorama.assets.mesh.Accessor;

/** Reads the accessors that motion is made from. */
final class Numbers {
  private Numbers() {}

  /** Refuses, naming {@code reference}, an accessor that holds a NaN or an infinity. */
  static float[] finite(Accessor accessor, Field reference) {
    float[] numbers = accessor.floats();
    for (float number : numbers) {
      if (!Float.isFinite(number)) {
        throw reference.refusal("which holds " + number);
      }
    }
    return numbers;
  }
}
