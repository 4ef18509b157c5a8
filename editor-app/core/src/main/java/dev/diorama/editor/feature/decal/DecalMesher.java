package dev.diorama.editor.feature.decal;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.feature.recipe.InputMeshes;
import dev.diorama.editor.feature.recipe.MeshBuilder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;

/** Clips the triangles of a decal's surfaces to its box, by Sutherland and Hodgman's method. */
final class DecalMesher {
  /** A face that is turned further away would only get streaks. */
  private static final double LEAST_COSINE = 0.15;

  /** How far it lies before its surfaces. */
  private static final double LIFT = 0.008;

  private record Corner(Vector3dc position, Vector3dc normal) {}

  private final Decal decal;
  private final MeshBuilder mesh = new MeshBuilder();

  private DecalMesher(Decal decal) {
    this.decal = decal;
  }

  /** Where it meets nothing it is a flat rectangle, so that it can still be seen and picked. */
  static MeshBuilder project(Decal decal, Model model, List<InputMeshes.Placed> surfaces) {
    DecalMesher mesher = new DecalMesher(decal);
    surfaces.stream()
        .sorted(
            Comparator.<InputMeshes.Placed>comparingDouble(each -> each.box().minX())
                .thenComparingDouble(each -> each.box().minY()))
        .forEach(surface ->
            model.mesh(surface.mesh()).stream()
                .map(Primitive::shape)
                .filter(shape -> shape.triangleCount() > 0)
                .forEach(shape -> mesher.add(shape.decode(), surface.place())));
    if (mesher.mesh.isEmpty()) {
      mesher.add(
          Stream.of(
                  new Vector2d(-1, -1),
                  new Vector2d(1, -1),
                  new Vector2d(1, 1),
                  new Vector2d(-1, 1))
              .map(at ->
                  new Corner(
                      new Vector3d(at.mul(decal.width() / 2, decal.height() / 2), 0),
                      new Vector3d(0, 0, 1)))
              .toList());
    }
    return mesher.mesh;
  }

  private void add(Geometry geometry, Matrix4x3dc place) {
    int[] indices = geometry.indices();
    float[] normals = geometry.normals();
    Matrix3d turn = place.normal(new Matrix3d());
    int second = place.determinant() < 0 ? 2 : 1;
    Bounds box = decal.box();
    List<Vector3d> positions =
        IntStream.range(0, geometry.vertexCount())
            .mapToObj(vertex ->
                place.transformPosition(new Vector3d(geometry.position(vertex, new Vector3f()))))
            .toList();
    for (int first = 0; first < indices.length; first += 3) {
      int[] own = {indices[first], indices[first + second], indices[first + 3 - second]};
      Vector3d a = positions.get(own[0]);
      Vector3d b = positions.get(own[1]);
      Vector3d c = positions.get(own[2]);
      if (box.meets(Bounds.of(a).union(Bounds.of(b)).union(Bounds.of(c)))) {
        Vector3d facing = b.sub(a, new Vector3d()).cross(c.sub(a, new Vector3d())).normalize();
        if (facing.z > LEAST_COSINE) {
          add(
              IntStream.of(own)
                  .mapToObj(vertex ->
                      new Corner(
                          positions.get(vertex),
                          normals == null
                              ? facing
                              : new Vector3d(
                                      normals[3 * vertex],
                                      normals[3 * vertex + 1],
                                      normals[3 * vertex + 2])
                                  .mul(turn)))
                  .toList());
        }
      }
    }
  }

  private void add(List<Corner> polygon) {
    List<Corner> inside = polygon;
    Vector3d half = decal.box().max();
    for (int axis = 0; axis < 3; axis++) {
      inside = clipped(clipped(inside, axis, 1, half.get(axis)), axis, -1, half.get(axis));
    }
    int first = mesh.vertexCount();
    inside.forEach(corner ->
        mesh.vertex(
            corner.position.add(0, 0, LIFT, new Vector3d()),
            corner.normal,
            0.5 + corner.position.x() / decal.width(),
            0.5 - corner.position.y() / decal.height()));
    mesh.fan(first);
  }

  private static List<Corner> clipped(List<Corner> polygon, int axis, int sign, double limit) {
    List<Corner> kept = new ArrayList<>();
    for (int i = 0; i < polygon.size(); i++) {
      Corner from = polygon.get(i);
      Corner to = polygon.get((i + 1) % polygon.size());
      double before = limit - sign * from.position.get(axis);
      double after = limit - sign * to.position.get(axis);
      if (before >= 0) {
        kept.add(from);
      }
      if (before * after < 0) {
        double t = before / (before - after);
        kept.add(
            new Corner(
                from.position.lerp(to.position, t, new Vector3d()),
                from.normal.lerp(to.normal, t, new Vector3d())));
      }
    }
    return kept.size() < 3 ? List.of() : kept;
  }
}
