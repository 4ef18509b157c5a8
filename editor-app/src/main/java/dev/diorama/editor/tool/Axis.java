package dev.diorama.editor.tool;

import org.joml.Matrix4x3fc;
import org.joml.Vector3f;

/** An axis of the world, or of a gizmo's frame. */
public enum Axis {
  X,
  Y,
  Z;

  public Vector3f direction() {
    return new Vector3f(this == X ? 1 : 0, this == Y ? 1 : 0, this == Z ? 1 : 0);
  }

  Vector3f in(Matrix4x3fc frame) {
    return frame.transformDirection(direction());
  }

  Axis next() {
    return switch (this) {
      case X -> Y;
      case Y -> Z;
      case Z -> X;
    };
  }

  Mark.Ink ink() {
    return Mark.Ink.valueOf(name());
  }
}
