package dev.diorama.render.trace;

import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import org.joml.Vector3fc;

/**
 * Line segments to cast rays along, packed as cast.comp reads them. Threads may set different ones.
 */
public final class Segments {
  /** Only its layout is used. */
  record Segment(Vector3fc origin, Vector3fc direction) implements ShaderStruct {}

  static final int WORDS = ScalarLayout.of(Segment.class).size() / Float.BYTES;

  final float[] words;

  public Segments(int count) {
    words = new float[WORDS * count];
  }

  public void set(int segment, Vector3fc start, Vector3fc toEnd) {
    for (int axis = 0; axis < 3; axis++) {
      words[WORDS * segment + axis] = start.get(axis);
      words[WORDS * segment + 3 + axis] = toEnd.get(axis);
    }
  }
}
