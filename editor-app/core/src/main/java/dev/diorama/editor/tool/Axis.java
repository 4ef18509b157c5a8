package dev.diorama.editor.tool;

import org.joml.Matrix4x3dc;
import org.joml.Vector3d;

/** An axis of the world, or of a gizmo's frame. */
public enum Axis {
  X,
  Y,
  Z;

  public Vector3d direction() {
    return new Vector3d(this == X ? 1 : 0, this == Y ? 1 : 0, this == Z ? 1 : 0);
  }

  public Vector3d in(Matrix4x3dc frame) {
    return frame.transformDirection(direction());
  }

  public Axis next() {
    return switch (this) {
      case X -> Y;
      case Y -> Z;
      case Z -> X;
    };
  }

  public OverlayShape.Colour colour() {
    return OverlayShape.Colour.valueOf(name());
  }
}
