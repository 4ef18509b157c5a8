package dev.diorama.assets.animation;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.ElementType;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import org.joml.Quaternionf;

/** The keyframes of one animation sampler, with step, linear or cubic spline interpolation. */
public final class KeyframeTrack {
  /** The names are glTF's. */
  private enum Interpolation {
    STEP,
    LINEAR,
    CUBICSPLINE
  }

  private final Interpolation interpolation;
  private final float[] times;
  private final float[] values;
  private final int width;

  /** A linear track. It has a key, its times do not go backwards, and it takes the arrays over. */
  public KeyframeTrack(float[] times, float[] values) {
    interpolation = Interpolation.LINEAR;
    this.times = times;
    this.values = values;
    width = values.length / times.length;
  }

  /** Refuses a sampler that contradicts itself. */
  public KeyframeTrack(JsonCursor sampler, IntFunction<Accessor> accessors) {
    interpolation = sampler.get("interpolation").choice(Interpolation.LINEAR);
    JsonCursor input = sampler.get("input");
    Accessor keys = accessors.apply(input.natural());
    if (keys.element() != ElementType.SCALAR || keys.count() == 0) {
      throw input.refusal("which is not a list of times");
    }
    times = AnimationAccessors.finite(keys, input);
    for (int key = 1; key < times.length; key++) {
      if (times[key] < times[key - 1]) {
        throw input.refusal("whose times go backwards at key " + key);
      }
    }
    JsonCursor output = sampler.get("output");
    values = AnimationAccessors.finite(accessors.apply(output.natural()), output);
    int rows = times.length * (interpolation == Interpolation.CUBICSPLINE ? 3 : 1);
    if (values.length == 0 || values.length % rows != 0) {
      throw output.refusal(
          "which has %d numbers for %d keys".formatted(values.length, times.length));
    }
    width = values.length / rows;
  }

  /** How many numbers a value has. */
  int width() {
    return width;
  }

  float end() {
    return times[times.length - 1];
  }

  /**
   * An upper bound of a norm of its values, over all time. A cubic spline can overshoot its keys.
   */
  public double bound(ToDoubleFunction<float[]> norm) {
    double bound = 0;
    for (int key = 0; key < times.length; key++) {
      int next = Math.min(key + 1, times.length - 1);
      double most = norm.applyAsDouble(value(key));
      if (interpolation == Interpolation.CUBICSPLINE) {
        double tangents = norm.applyAsDouble(row(3 * key + 2)) + norm.applyAsDouble(row(3 * next));
        // A Hermite curve gives neither tangent more weight than 4/27.
        most =
            Math.max(most, norm.applyAsDouble(value(next)))
                + 4.0 / 27 * (times[next] - times[key]) * tangents;
      }
      bound = Math.max(bound, most);
    }
    return bound;
  }

  /** The value at a time. Before the first key and after the last it stands still. */
  public float[] at(float time) {
    return at(time, false);
  }

  /**
   * The same for a track of quaternions, where linear interpolation is slerp along the shorter arc.
   */
  public Quaternionf rotationAt(float time) {
    return quaternion(at(time, true));
  }

  private float[] at(float time, boolean spherical) {
    int found = Arrays.binarySearch(times, time);
    int key = found >= 0 ? found : -found - 2;
    if (found >= 0 || key < 0 || key == times.length - 1 || interpolation == Interpolation.STEP) {
      return value(Math.max(key, 0));
    }
    float span = times[key + 1] - times[key];
    float t = (time - times[key]) / span;
    float[] from = value(key);
    float[] to = value(key + 1);
    if (interpolation == Interpolation.LINEAR && spherical) {
      Quaternionf turn = quaternion(from).slerp(quaternion(to), t);
      return new float[] {turn.x, turn.y, turn.z, turn.w};
    }
    boolean cubic = interpolation == Interpolation.CUBICSPLINE;
    for (int i = 0; i < width; i++) {
      from[i] += (to[i] - from[i]) * (cubic ? t * t * (3 - 2 * t) : t);
      if (cubic) {
        float leaving = values[(3 * key + 2) * width + i];
        float arriving = values[(3 * key + 3) * width + i];
        from[i] += span * t * (1 - t) * ((1 - t) * leaving - t * arriving);
      }
    }
    return from;
  }

  /** A cubic key has a tangent on either side of its value. */
  private float[] value(int key) {
    return row(interpolation == Interpolation.CUBICSPLINE ? 3 * key + 1 : key);
  }

  private float[] row(int index) {
    return Arrays.copyOfRange(values, width * index, width * (index + 1));
  }

  private static Quaternionf quaternion(float[] parts) {
    Quaternionf turn = new Quaternionf(parts[0], parts[1], parts[2], parts[3]).normalize();
    return turn.isFinite() ? turn : turn.identity();
  }
}
