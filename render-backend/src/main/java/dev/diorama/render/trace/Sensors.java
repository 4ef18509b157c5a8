package dev.diorama.render.trace;

import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Points that measure light, packed as shaders read them; see traced-scene.glsl. Threads may write
 * different ones.
 */
public final class Sensors {
  /** Only its layout is used. */
  record Sensor(
      Vector3fc position, Vector3fc normal, Vector3fc face, Vector3fc u, Vector3fc v, int open)
      implements ShaderStruct {}

  /** A sensor's vectors. */
  public enum Part {
    POSITION(0),
    NORMAL(3),
    /** The triangle's own normal. */
    FACE(6),
    /** The step to the next texel of a row. */
    U(9),
    V(12);

    private final int offset;

    Part(int offset) {
      this.offset = offset;
    }
  }

  static final int WORDS = ScalarLayout.of(Sensor.class).size() / Float.BYTES;

  final float[] words;

  public Sensors(int count) {
    words = new float[WORDS * count];
  }

  public int count() {
    return words.length / WORDS;
  }

  public Vector3f get(int sensor, Part part, Vector3f dest) {
    int at = WORDS * sensor + part.offset;
    return dest.set(words[at], words[at + 1], words[at + 2]);
  }

  public void set(int sensor, Part part, Vector3fc value) {
    int at = WORDS * sensor + part.offset;
    words[at] = value.x();
    words[at + 1] = value.y();
    words[at + 2] = value.z();
  }

  /** Says, by a bit for each of +u, +v, -u and -v, on which sides a texel's surface goes on. */
  public void setOpenSides(int sensor, int sides) {
    words[WORDS * (sensor + 1) - 1] = Float.intBitsToFloat(sides);
  }

  public Sensors subset(int[] chosen) {
    Sensors subset = new Sensors(chosen.length);
    for (int i = 0; i < chosen.length; i++) {
      System.arraycopy(words, WORDS * chosen[i], subset.words, WORDS * i, WORDS);
    }
    return subset;
  }
}
