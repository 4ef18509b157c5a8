package dev.diorama.editor.feature.rooms;

import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.spatial.Heading;
import dev.diorama.editor.spatial.Ray;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.tool.Axis;
import java.util.List;
import java.util.Optional;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * One storey of a set of rooms as a tool points at it.
 *
 * @param node -1 for rooms that are yet to be added
 * @param place from the plan's metres to the world
 */
record PlanView(
    int node,
    FloorPlan plan,
    Matrix4x3dc place,
    int storey,
    double cell,
    double wallHeight,
    double storeyHeight) {
  /** A point that lies within this share of a cell from an edge is on it. */
  private static final double ON_EDGE = 0.2;

  /**
   * Where a ray meets the floor, in cells. With an index, a wall of this storey that stands in the
   * way counts instead.
   */
  Optional<Vector2d> spot(Ray ray, @Nullable SceneIndex index) {
    Matrix4x3d toPlan = place.invert(new Matrix4x3d());
    double floor = storey * storeyHeight;
    Vector3d eye = toPlan.transformPosition(ray.origin(), new Vector3d());
    return Optional.ofNullable(node < 0 ? null : index)
        .flatMap(
            scene -> scene.pick(ray, hit -> Recipes.maker(scene.world().document(), hit) == node))
        .map(hit -> toPlan.transformPosition(hit.point(), new Vector3d()))
        .filter(point -> point.y > floor + 0.05 * wallHeight && point.y < floor + 1.05 * wallHeight)
        .or(() -> ray.transformed(toPlan).onPlane(new Vector3d(0, floor, 0), Axis.Y.direction()))
        .map(point -> new Vector2d(point.x, point.z).div(cell))
        // Towards the horizon a pixel is thousands of cells.
        .filter(spot -> spot.distance(eye.x / cell, eye.z / cell) < 1000);
  }

  Site cellAt(Vector2dc spot) {
    return Site.cell((int) Math.round(spot.x()), (int) Math.round(spot.y()), storey);
  }

  Site cornerAt(Vector2dc spot) {
    return new Site(2 * (int) Math.floor(spot.x()) + 1, 2 * (int) Math.floor(spot.y()) + 1, storey);
  }

  /** From the middle of its cell. */
  static Heading side(Vector2dc spot) {
    return Heading.of(spot.x() - Math.round(spot.x()), spot.y() - Math.round(spot.y()));
  }

  Site edgeAt(Vector2dc spot) {
    return cellAt(spot).step(side(spot), 1);
  }

  /** The edge that a spot is on, if it has a wall. */
  Optional<Site> wallAt(Vector2dc spot) {
    Site edge = edgeAt(spot);
    double distance =
        edge.along() == Heading.EAST ? spot.y() - edge.v() / 2.0 : spot.x() - edge.u() / 2.0;
    return Optional.of(edge)
        .filter(_ -> Math.abs(distance) < ON_EDGE && plan.wallAt(edge) != Mark.NONE);
  }

  /** The outline on the floor around some cells. */
  List<Vector3d> outline(Site a, Site b) {
    int left = Math.min(a.u(), b.u()) - 1;
    int right = Math.max(a.u(), b.u()) + 1;
    int far = Math.min(a.v(), b.v()) - 1;
    int near = Math.max(a.v(), b.v()) + 1;
    return List.of(
        point(left, far, 0), point(right, far, 0), point(right, near, 0), point(left, near, 0));
  }

  /** The outline of the wall that an edge has, or would have. */
  List<Vector3d> face(Site edge) {
    Site from = edge.step(edge.along(), -1);
    Site to = edge.step(edge.along(), 1);
    return List.of(
        point(from.u(), from.v(), 0),
        point(to.u(), to.v(), 0),
        point(to.u(), to.v(), wallHeight),
        point(from.u(), from.v(), wallHeight));
  }

  /** In the world, for a place in half cells and a height above the floor. */
  Vector3d point(double u, double v, double height) {
    return place.transformPosition(
        new Vector3d(u * cell / 2, storey * storeyHeight + height, v * cell / 2));
  }
}
