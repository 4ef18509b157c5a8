package dev.diorama.editor.feature.gameplay;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.mesh.PrimitiveMode;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.ShapeWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;

/** Bare triangles, counter-clockwise from outside. Some triangle uses each of the vertices. */
public final class CollisionMesh {
  /** For corners whose bits say whether they are at the far end of X, Y and Z. */
  private static final int[] BOX = {
    0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5,
    7, 4, 7, 6
  };

  private final float[] positions;
  private final int[] indices;

  private CollisionMesh(float[] positions, int[] indices) {
    this.positions = positions;
    this.indices = indices;
  }

  /** Without the unused vertices, since a file's meshes may all share one list of them. */
  static CollisionMesh of(float[] positions, int[] indices) {
    int[] places = new int[positions.length / 3];
    float[] used = new float[3 * Math.min(places.length, indices.length)];
    int[] renumbered = new int[indices.length];
    int count = 0;
    for (int i = 0; i < indices.length; i++) {
      if (places[indices[i]] == 0) {
        System.arraycopy(positions, 3 * indices[i], used, 3 * count, 3);
        places[indices[i]] = ++count;
      }
      renumbered[i] = places[indices[i]] - 1;
    }
    return new CollisionMesh(Arrays.copyOf(used, 3 * count), renumbered);
  }

  /** A flat box is thickened below, so that what stands on a floor stays on it. */
  public static CollisionMesh of(Bounds box) {
    float thin = thinnest(box);
    Vector3d high = box.max();
    Vector3d low = box.min().min(box.max().sub(thin, thin, thin));
    float[] corners = new float[24];
    for (int i = 0; i < corners.length; i++) {
      int axis = i % 3;
      corners[i] = (float) (((i / 3) & (1 << axis)) == 0 ? low : high).get(axis);
    }
    return new CollisionMesh(corners, BOX);
  }

  /** The least thickness of a solid of this extent: physics engines reject flat ones. */
  static float thinnest(Bounds box) {
    Vector3d size = box.size();
    return Math.min(0.01f, (float) size.get(size.maxComponent()) / 100);
  }

  static CollisionMesh joined(List<CollisionMesh> parts) {
    float[] positions = new float[parts.stream().mapToInt(part -> part.positions.length).sum()];
    IntStream.Builder indices = IntStream.builder();
    int at = 0;
    for (CollisionMesh part : parts) {
      System.arraycopy(part.positions, 0, positions, at, part.positions.length);
      for (int index : part.indices) {
        indices.add(at / 3 + index);
      }
      at += part.positions.length;
    }
    return new CollisionMesh(positions, indices.build().toArray());
  }

  public CollisionMesh transformed(Matrix4x3dc matrix) {
    float[] moved = new float[positions.length];
    for (int vertex = 0; vertex < vertexCount(); vertex++) {
      Vector3d point = matrix.transformPosition(vertex(vertex));
      for (int axis = 0; axis < 3; axis++) {
        moved[3 * vertex + axis] = (float) point.get(axis);
      }
    }
    // A mirror would turn the triangles inside out.
    return new CollisionMesh(
        moved,
        matrix.determinant() >= 0
            ? indices
            : IntStream.range(0, indices.length)
                .map(i -> indices[indices.length - 1 - i])
                .toArray());
  }

  public boolean isEmpty() {
    return indices.length == 0;
  }

  public int triangleCount() {
    return indices.length / 3;
  }

  int vertexCount() {
    return positions.length / 3;
  }

  Vector3d vertex(int vertex) {
    return new Vector3d(
        positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
  }

  public Vector3d corner(int triangle, int corner) {
    return vertex(indices[3 * triangle + corner]);
  }

  /** Twice as long as the triangle's area. */
  public Vector3d normal(int triangle) {
    Vector3d first = corner(triangle, 0);
    return corner(triangle, 1).sub(first).cross(corner(triangle, 2).sub(first));
  }

  float coordinate(int vertex, int axis) {
    return positions[3 * vertex + axis];
  }

  public Bounds bounds() {
    return Bounds.of(positions);
  }

  /** Adds it to a model as a mesh, and returns the mesh's id. */
  public int addTo(ModelEditor model, String name) {
    Shape shape =
        new Shape(
            PrimitiveMode.TRIANGLES,
            Map.of(Shape.POSITION, AccessorFactory.floats(ElementType.VEC3, positions)),
            AccessorFactory.indices(indices));
    Json primitives = new Json.Array(List.of(new ShapeWriter(model).primitive(shape)));
    return model.add(Kind.MESH, JsonObject.EMPTY.with("name", name).with("primitives", primitives));
  }
}
