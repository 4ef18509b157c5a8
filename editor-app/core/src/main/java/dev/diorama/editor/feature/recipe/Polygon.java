package dev.diorama.editor.feature.recipe;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;

/** A convex face of a mesh that a recipe cuts up, counter-clockwise from its front. */
public record Polygon(List<Corner> corners) {
  /** {@code colour} is in linear light. */
  public record Corner(Vector3dc position, Vector3dc normal, Vector2dc uv, Vector3dc colour) {
    public static final Vector3dc WHITE = new Vector3d(1);

    Corner toward(Corner other, double t) {
      return new Corner(
          position.lerp(other.position, t, new Vector3d()),
          normal.lerp(other.normal, t, new Vector3d()),
          uv.lerp(other.uv, t, new Vector2d()),
          colour.lerp(other.colour, t, new Vector3d()));
    }
  }

  /** A shape's triangles once it is placed, as far as their boxes meet this one. */
  public static List<Polygon> of(Shape shape, Matrix4x3dc place, Bounds within) {
    if (shape.triangleCount() == 0) {
      return List.of();
    }
    Geometry geometry = shape.decode();
    int[] indices = geometry.indices();
    float[] normals = geometry.normals();
    float[] uvs = geometry.uv0();
    float[] colours = geometry.colors();
    Matrix3d turn = place.normal(new Matrix3d());
    int second = place.determinant() < 0 ? 2 : 1;
    List<Vector3d> positions =
        IntStream.range(0, geometry.vertexCount())
            .mapToObj(vertex ->
                place.transformPosition(new Vector3d(geometry.position(vertex, new Vector3f()))))
            .toList();
    List<Polygon> found = new ArrayList<>();
    for (int first = 0; first < indices.length; first += 3) {
      int[] own = {indices[first], indices[first + second], indices[first + 3 - second]};
      Vector3d a = positions.get(own[0]);
      Vector3d b = positions.get(own[1]);
      Vector3d c = positions.get(own[2]);
      if (within.intersects(Bounds.of(a).union(Bounds.of(b)).union(Bounds.of(c)))) {
        found.add(
            new Polygon(
                IntStream.of(own)
                    .mapToObj(vertex ->
                        new Corner(
                            positions.get(vertex),
                            normals == null
                                ? facing(a, b, c)
                                : vector(normals, 3 * vertex).mul(turn),
                            uvs == null
                                ? new Vector2d()
                                : new Vector2d(uvs[2 * vertex], uvs[2 * vertex + 1]),
                            colours == null ? Corner.WHITE : vector(colours, 4 * vertex)))
                    .toList()));
      }
    }
    return found;
  }

  private static Vector3d vector(float[] numbers, int first) {
    return new Vector3d(numbers[first], numbers[first + 1], numbers[first + 2]);
  }

  private static Vector3d facing(Vector3dc a, Vector3dc b, Vector3dc c) {
    return b.sub(a, new Vector3d()).cross(c.sub(a, new Vector3d()));
  }

  /** A unit long; not finite if it has no area. */
  public Vector3d normal() {
    return facing(corners.get(0).position, corners.get(1).position, corners.get(2).position)
        .normalize();
  }

  /**
   * What lies between two planes across an axis, by Sutherland and Hodgman's method. It may have no
   * corners.
   */
  public Polygon clipped(int axis, double low, double high) {
    return below(axis, 1, high).below(axis, -1, -low);
  }

  private Polygon below(int axis, int sign, double limit) {
    List<Corner> kept = new ArrayList<>();
    for (int i = 0; i < corners.size(); i++) {
      Corner from = corners.get(i);
      Corner to = corners.get((i + 1) % corners.size());
      double before = limit - sign * from.position.get(axis);
      double after = limit - sign * to.position.get(axis);
      if (before >= 0) {
        kept.add(from);
      }
      if (before * after < 0) {
        kept.add(from.toward(to, before / (before - after)));
      }
    }
    return new Polygon(kept.size() < 3 ? List.of() : kept);
  }
}
