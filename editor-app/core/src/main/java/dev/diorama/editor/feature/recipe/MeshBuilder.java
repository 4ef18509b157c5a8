package dev.diorama.editor.feature.recipe;

import dev.diorama.assets.column.IntList;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.ComponentType;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.mesh.PrimitiveMode;
import dev.diorama.assets.mesh.Shape;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3dc;

/** Collects the triangles of one generated primitive. */
public final class MeshBuilder {
  private static final int POSITION = 0;
  private static final int NORMAL = 3;
  private static final int UV = 6;
  private static final int SHADE = 8;
  private static final int WIDTH = 9;

  private float[] vertices = new float[256 * WIDTH];
  private int count;
  private boolean isShaded;
  private final IntList indices = new IntList();

  public MeshBuilder() {}

  /** Returns the new vertex's index. The normal may have any length. */
  public int vertex(Vector3dc position, Vector3dc normal, double u, double v) {
    return vertex(position, normal, u, v, 1);
  }

  /** With a grey vertex colour, from 0 to 1. */
  public int vertex(Vector3dc position, Vector3dc normal, double u, double v, double shade) {
    int at = count * WIDTH;
    if (at == vertices.length) {
      vertices = Arrays.copyOf(vertices, 2 * at);
    }
    double length = normal.length();
    for (int axis = 0; axis < 3; axis++) {
      vertices[at + POSITION + axis] = (float) position.get(axis);
      vertices[at + NORMAL + axis] =
          (float) (length > 1e-30 ? normal.get(axis) / length : axis % 2);
    }
    vertices[at + UV] = (float) u;
    vertices[at + UV + 1] = (float) v;
    vertices[at + SHADE] = (float) shade;
    isShaded |= shade < 1;
    return count++;
  }

  /** Counter-clockwise, seen from its front. */
  public void triangle(int a, int b, int c) {
    indices.add(a);
    indices.add(b);
    indices.add(c);
  }

  /** A flat, convex polygon, whose UVs are its X and Y. */
  public void polygon(List<? extends Vector3dc> corners, Vector3dc normal) {
    int first = count;
    corners.forEach(corner -> vertex(corner, normal, corner.x(), corner.y()));
    fan(first);
  }

  /** Joins the vertices from this one on to a convex polygon. */
  public void fan(int first) {
    for (int corner = first + 2; corner < count; corner++) {
      triangle(first, corner - 1, corner);
    }
  }

  public int vertexCount() {
    return count;
  }

  public boolean isEmpty() {
    return indices.isEmpty();
  }

  Shape shape() {
    Map<String, Accessor> attributes =
        new HashMap<>(
            Map.of(
                Shape.POSITION,
                floats(POSITION, ElementType.VEC3),
                "NORMAL",
                floats(NORMAL, ElementType.VEC3),
                "TEXCOORD_0",
                floats(UV, ElementType.VEC2)));
    if (isShaded) {
      int[] greys = new int[3 * count];
      Arrays.setAll(greys, i -> Math.round(255 * vertices[i / 3 * WIDTH + SHADE]));
      attributes.put(
          "COLOR_0",
          AccessorFactory.attribute(ComponentType.UNSIGNED_BYTE, ElementType.VEC3, true, greys));
    }
    return new Shape(
        PrimitiveMode.TRIANGLES, attributes, AccessorFactory.indices(indices.toArray()));
  }

  private Accessor floats(int first, ElementType element) {
    int width = element.width();
    float[] numbers = new float[width * count];
    for (int vertex = 0; vertex < count; vertex++) {
      System.arraycopy(vertices, vertex * WIDTH + first, numbers, vertex * width, width);
    }
    return AccessorFactory.floats(element, numbers);
  }
}
