package dev.diorama.editor.tool;

import org.joml.Vector3f;

/** An axis of the world. */
enum Axis {
  X,
  Y,
  Z;

  Vector3f direction() {
    return new Vector3f(this == X ? 1 : 0, this == Y ? 1 : 0, this == Z ? 1 : 0);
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
