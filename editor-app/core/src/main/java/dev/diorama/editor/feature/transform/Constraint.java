package dev.diorama.editor.feature.transform;

import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.tool.OverlayShape;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * What a transform is constrained to: nothing, an axis, or the plane across an axis. A turn goes
 * about the axis either way.
 */
public record Constraint(@Nullable Axis axis, boolean plane) {
  public static final Constraint FREE = new Constraint(null, false);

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

  OverlayShape.Colour colour() {
    return axis == null ? OverlayShape.Colour.PLAIN : axis.colour();
  }
}
