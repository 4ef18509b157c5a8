package dev.diorama.render.scene;

import org.joml.Matrix4x3fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** An axis-aligned bounding box. */
public record Aabb(Vector3fc min, Vector3fc max) {
  static final Aabb ORIGIN = new Aabb(new Vector3f(), new Vector3f());

  static Aabb around(float[] positions) {
    if (positions.length == 0) {
      return ORIGIN;
    }
    Vector3f min = new Vector3f(positions);
    Vector3f max = new Vector3f(positions);
    Vector3f point = new Vector3f();
    for (int i = 0; i < positions.length; i += 3) {
      point.set(positions[i], positions[i + 1], positions[i + 2]);
      min.min(point);
      max.max(point);
    }
    return new Aabb(min, max);
  }

  Aabb union(Aabb other) {
    return new Aabb(min.min(other.min, new Vector3f()), max.max(other.max, new Vector3f()));
  }

  Aabb transformed(Matrix4x3fc by) {
    Vector3f low = new Vector3f();
    Vector3f high = new Vector3f();
    by.transformAab(min, max, low, high);
    return new Aabb(low, high);
  }

  public Vector3f centre() {
    return min.add(max, new Vector3f()).mul(0.5f);
  }

  /** The half size. */
  public Vector3f extent() {
    return max.sub(min, new Vector3f()).mul(0.5f);
  }
}
