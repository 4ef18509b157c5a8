package dev.diorama.editor.spatial;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.WorldTransformWalk;
import dev.diorama.editor.document.Document;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Measures a library model's shape with rays, in its own space after some quarter turns about Y.
 * Probes of equal geometry are equal.
 */
public record ModelProbe(List<ProbedMesh> meshes, Bounds bounds) {
  /** One of the model's meshes. */
  public record ProbedMesh(MeshBvh triangles, Matrix4x3dc toMesh) {}

  public static ModelProbe of(World world, int model) {
    Document document = world.document();
    List<ProbedMesh> meshes = new ArrayList<>();
    WorldTransformWalk.walk(
        document.nodes(),
        Ids.of(model),
        (node, place) -> {
          if (!document.isDeleted(node) && document.nodes().mesh(node) >= 0) {
            meshes.add(
                new ProbedMesh(
                    world.meshBvh(document.nodes().mesh(node)), place.invert(new Matrix4x3d())));
          }
        });
    return new ModelProbe(List.copyOf(meshes), world.modelBounds(model));
  }

  public ModelProbe turned(int quarters) {
    Matrix4x3d turn = new Matrix4x3d().rotationY(quarters * Math.PI / 2);
    return new ModelProbe(
        meshes.stream()
            .map(mesh ->
                new ProbedMesh(
                    mesh.triangles,
                    mesh.toMesh.mul(turn.invert(new Matrix4x3d()), new Matrix4x3d())))
            .toList(),
        bounds.transformed(turn));
  }

  /** A point of the box, from 0 to 1 along each axis. */
  public Vector3d at(double x, double y, double z) {
    return bounds.size().mul(x, y, z).add(bounds.min());
  }

  /**
   * Where a line through a point first meets the model, when it comes along an axis from that
   * axis's positive end or else its negative; NaN if it does not.
   */
  public double surface(Vector3dc through, int axis, boolean fromPositive) {
    double sign = fromPositive ? 1 : -1;
    double start = (fromPositive ? bounds.max() : bounds.min()).get(axis) + sign;
    Ray ray =
        new Ray(
            new Vector3d(through).setComponent(axis, start),
            new Vector3d().setComponent(axis, -sign));
    double nearest = Double.POSITIVE_INFINITY;
    for (ProbedMesh mesh : meshes) {
      MeshBvh.Hit meshHit =
          mesh.toMesh.isFinite()
              ? mesh.triangles.intersect(ray.transformed(mesh.toMesh), nearest, _ -> true)
              : null;
      nearest = meshHit == null ? nearest : meshHit.distance();
    }
    return Double.isFinite(nearest) ? start - sign * nearest : Double.NaN;
  }

  /**
   * The height of the top at a place in the box, from 0 to 1 along X and Z; NaN if nothing is
   * there.
   */
  public double top(double x, double z) {
    return surface(at(x, 0, z), 1, true);
  }

  /** The middles of a grid's squares, from 0 to 1. */
  public static Stream<Vector2dc> grid(int side) {
    return IntStream.range(0, side * side)
        .mapToObj(at -> new Vector2d(at % side + 0.5, Math.floorDiv(at, side) + 0.5).div(side));
  }

  /**
   * Where most of the model's surface lies along an axis, seen from one of its ends. Ornaments do
   * not count.
   */
  public double mainSurface(int axis, boolean fromPositive) {
    double[] found =
        grid(7)
            .mapToDouble(spot ->
                surface(
                    axis == 1 ? at(spot.x(), 0, spot.y()) : at(spot.x(), spot.y(), spot.x()),
                    axis,
                    fromPositive))
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    return found.length == 0
        ? (fromPositive ? bounds.max() : bounds.min()).get(axis)
        : found[found.length / 2];
  }
}
