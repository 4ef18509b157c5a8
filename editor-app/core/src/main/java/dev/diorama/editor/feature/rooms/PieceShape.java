package dev.diorama.editor.feature.rooms;

import dev.diorama.editor.spatial.Heading;
import dev.diorama.editor.spatial.ModelProbe;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * What a piece's geometry says of it, once it is turned to a common pose: a wall runs along X and
 * faces +Z, and stairs rise towards +X.
 *
 * @param turns the quarter turns that take the model to that pose
 * @param anchor the point that goes on the middle of its cell or edge, or on its corner
 * @param size for a floor, its height is the depth under its surface; for stairs, their rise; and
 *     for a wall its depth is that between its main faces
 * @param arms of a corner or a junction, as a mask of headings; none for a post
 * @param reach how far those go from the anchor
 */
record PieceShape(int turns, Vector3dc anchor, Vector3dc size, int arms, double reach) {
  /** A footprint whose centroid is off centre by this share has an arm on the other side. */
  private static final double LOPSIDED = 0.01;

  /** {@code wallDepth} is that of the box of the kit's wall. */
  static PieceShape of(ModelProbe model, KitRole role, int correction, double wallDepth) {
    return switch (role) {
      case FLOOR -> slab(model, correction, true);
      case CEILING -> slab(model, correction, false);
      case WALL, DOOR, WINDOW -> wall(model, correction);
      case CORNER, JUNCTION -> joint(model, correction, wallDepth);
      case PILLAR -> post(model.turned(correction), correction);
      case STAIRS -> stairs(model, correction);
    };
  }

  private static PieceShape slab(ModelProbe model, int turns, boolean isFloor) {
    ModelProbe probe = model.turned(turns);
    double surface = probe.mainSurface(1, isFloor);
    return new PieceShape(
        turns,
        probe.bounds().centre().setComponent(1, surface),
        probe.bounds().size().setComponent(1, surface - probe.bounds().minY()),
        0,
        0);
  }

  /** The side that has more standing out from it is the front. */
  private static PieceShape wall(ModelProbe model, int correction) {
    int turns = model.bounds().size().x >= model.bounds().size().z ? 0 : 1;
    ModelProbe along = model.turned(turns);
    double behind = along.mainSurface(2, false) - along.bounds().minZ();
    double before = along.bounds().maxZ() - along.mainSurface(2, true);
    turns += correction + (behind > before + 0.02 * along.bounds().size().x ? 2 : 0);
    ModelProbe probe = model.turned(turns);
    double front = probe.mainSurface(2, true);
    double back = probe.mainSurface(2, false);
    return new PieceShape(
        turns,
        probe.at(0.5, 0, 0).setComponent(2, (front + back) / 2),
        probe.bounds().size().setComponent(2, Math.max(front - back, 0)),
        0,
        0);
  }

  private static PieceShape post(ModelProbe probe, int turns) {
    return new PieceShape(turns, probe.at(0.5, 0, 0.5), probe.bounds().size(), 0, 0);
  }

  /** A correction turns the model, and leaves the arms where they were found. */
  private static PieceShape joint(ModelProbe probe, int correction, double wallDepth) {
    List<Vector2dc> footprint =
        ModelProbe.grid(16).filter(spot -> Double.isFinite(probe.top(spot.x(), spot.y()))).toList();
    Vector3d anchor = probe.at(0.5, 0, 0.5);
    Vector3d size = probe.bounds().size();
    int arms = 0;
    double reach = 0;
    for (Heading heading : List.of(Heading.EAST, Heading.SOUTH)) {
      int axis = heading == Heading.EAST ? 0 : 2;
      double lean =
          footprint.stream().mapToDouble(spot -> spot.get(axis / 2) - 0.5).average().orElse(0);
      if (size.get(axis) > 1.1 * wallDepth && Math.abs(lean) > LOPSIDED) {
        arms |= (lean > 0 ? heading.opposite() : heading).bit();
        double meeting = anchor.get(axis) + Math.signum(lean) * (size.get(axis) - wallDepth) / 2;
        // An artist's pivot that is about there is exactly there.
        meeting = Math.abs(meeting) < 0.3 * wallDepth ? 0 : meeting;
        reach = Math.max(reach, size.get(axis) / 2 + Math.abs(meeting - anchor.get(axis)));
        anchor.setComponent(axis, meeting);
      } else if (size.get(axis) > 1.1 * wallDepth) {
        arms |= heading.bit() | heading.opposite().bit();
        reach = Math.max(reach, size.get(axis) / 2);
      }
    }
    boolean isPost = arms == 0 || (arms == 15 && Double.isFinite(probe.top(0.2, 0.2)));
    return isPost
        ? post(probe.turned(correction), correction)
        : new PieceShape(correction, anchor.rotateY(correction * Math.PI / 2), size, arms, reach);
  }

  private static PieceShape stairs(ModelProbe model, int correction) {
    ToDoubleFunction<Heading> height =
        side -> {
          double top = model.top(0.5 + 0.48 * side.x, 0.5 + 0.48 * side.z);
          return Double.isNaN(top) ? model.bounds().minY() : top;
        };
    Heading up =
        Collections.max(
            Heading.ALL,
            Comparator.comparingDouble(
                side -> height.applyAsDouble(side) - height.applyAsDouble(side.opposite())));
    ModelProbe probe = model.turned(correction - up.quarters);
    double rise = height.applyAsDouble(up) - model.bounds().minY();
    // The probe stops short of the edge, so a ramp's measured rise is a little less than its
    // height.
    return new PieceShape(
        correction - up.quarters,
        probe.at(0.5, 0, 0.5),
        probe
            .bounds()
            .size()
            .setComponent(
                1,
                rise > 0.95 * model.bounds().size().y || rise == 0
                    ? model.bounds().size().y
                    : rise),
        0,
        0);
  }
}
