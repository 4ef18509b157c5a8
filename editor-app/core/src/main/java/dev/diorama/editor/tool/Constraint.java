package dev.diorama.editor.tool;

import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * What a motion is held to: nothing, an axis, or the plane across an axis. A turn goes about the
 * axis either way.
 */
record Constraint(@Nullable Axis axis, boolean plane) {
  static final Constraint FREE = new Constraint(null, false);

  List<Axis> freeAxes() {
    return Stream.of(Axis.values())
        .filter(each -> axis == null || (each == axis) != plane)
        .toList();
  }

  /** One along each free axis, else zero. */
  Vector3d mask() {
    Vector3d mask = new Vector3d();
    freeAxes().forEach(free -> mask.add(free.direction()));
    return mask;
  }

  OverlayShape.Ink ink() {
    return axis == null ? OverlayShape.Ink.PLAIN : axis.ink();
  }
}
