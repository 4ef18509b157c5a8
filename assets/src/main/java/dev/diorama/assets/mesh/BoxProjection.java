package dev.diorama.assets.mesh;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.mesh.Geometry.Topology;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.joml.Vector3f;

/**
 * Box mapping, which makes UVs for a shape that has none: each face is seen from the nearest side
 * of a box around the shape, upright and unmirrored, and the image spans the box's longest edge.
 *
 * @param shape the shape with UVs, its vertices split where faces of two sides meet
 * @param sources for each of its vertices, the vertex that it was
 */
public record BoxProjection(Shape shape, Ids sources) {
  public static final String UV = "TEXCOORD_0";

  /** For the sides +X, -X, +Y, -Y, +Z and -Z: the axis and direction of U, then those of V. */
  private static final int[][] SIDES = {
    {2, -1, 1, -1}, {2, 1, 1, -1}, {0, 1, 2, 1}, {0, 1, 2, -1}, {0, 1, 1, -1}, {0, -1, 1, -1}
  };

  private static final int FRONT = 4;

  public static BoxProjection of(Shape shape) {
    Geometry geometry = shape.decode();
    float[] positions = geometry.positions();
    int[] indices = geometry.indices().clone();
    int[] splits = new int[Math.multiplyExact(geometry.vertexCount(), SIDES.length)];
    Arrays.fill(splits, -1);
    IntList made = new IntList();
    int corners = geometry.topology().corners();
    for (int first = 0; first < indices.length; first += corners) {
      int side = geometry.topology() == Topology.TRIANGLES ? side(geometry, first) : FRONT;
      for (int at = first; at < first + corners; at++) {
        int split = indices[at] * SIDES.length + side;
        if (splits[split] < 0) {
          splits[split] = made.size();
          made.add(split);
        }
        indices[at] = splits[split];
      }
    }

    Bounds box = Bounds.of(positions);
    Vector3f centre = new Vector3f(box.centre());
    Vector3f size = new Vector3f(box.size());
    float span = Math.max(size.get(size.maxComponent()), Float.MIN_NORMAL);
    int[] sources = new int[made.size()];
    float[] uvs = new float[2 * made.size()];
    for (int vertex = 0; vertex < sources.length; vertex++) {
      sources[vertex] = made.get(vertex) / SIDES.length;
      int[] side = SIDES[made.get(vertex) % SIDES.length];
      for (int part = 0; part < 2; part++) {
        int axis = side[2 * part];
        float along = (positions[3 * sources[vertex] + axis] - centre.get(axis)) / span;
        uvs[2 * vertex + part] = 0.5f + side[2 * part + 1] * along;
      }
    }

    Map<String, Accessor> attributes = new HashMap<>();
    shape
        .attributes()
        .forEach((name, data) -> attributes.put(name, AccessorFactory.gather(data, sources)));
    attributes.put(UV, AccessorFactory.floats(ElementType.VEC2, uvs));
    PrimitiveMode list = PrimitiveMode.valueOf(geometry.topology().name());
    return new BoxProjection(
        new Shape(list, Map.copyOf(attributes), AccessorFactory.indices(indices)), Ids.of(sources));
  }

  private static int side(Geometry geometry, int first) {
    Vector3f a = corner(geometry, first);
    Vector3f normal = corner(geometry, first + 1).sub(a).cross(corner(geometry, first + 2).sub(a));
    int axis = normal.maxComponent();
    return 2 * axis + (normal.get(axis) < 0 ? 1 : 0);
  }

  private static Vector3f corner(Geometry geometry, int at) {
    return geometry.position(geometry.indices()[at], new Vector3f());
  }
}
