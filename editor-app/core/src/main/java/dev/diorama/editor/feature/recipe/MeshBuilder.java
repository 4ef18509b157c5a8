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
import java.util.function.ToIntFunction;
import org.joml.Vector3dc;

/** Collects the triangles of one generated primitive. */
public final class MeshBuilder {
  private static final int POSITION = 0;
  private static final int NORMAL = 3;
  private static final int UV = 6;
  private static final int COLOUR = 8;
  private static final int WIDTH = 11;

  private float[] vertices = new float[256 * WIDTH];
  private int count;
  private boolean hasColours;
  private final IntList indices = new IntList();

  public MeshBuilder() {}

  /** Returns the new vertex's index. The normal may have any length. */
  public int vertex(Vector3dc position, Vector3dc normal, double u, double v) {
    return vertex(position, normal, u, v, Polygon.Corner.WHITE);
  }

  /** With a vertex colour. */
  public int vertex(Vector3dc position, Vector3dc normal, double u, double v, Vector3dc colour) {
    int at = count * WIDTH;
    if (at == vertices.length) {
      vertices = Arrays.copyOf(vertices, 2 * at);
    }
    double length = normal.length();
    for (int axis = 0; axis < 3; axis++) {
      vertices[at + POSITION + axis] = (float) position.get(axis);
      vertices[at + NORMAL + axis] =
          (float) (length > 1e-30 ? normal.get(axis) / length : axis % 2);
      vertices[at + COLOUR + axis] = (float) Math.clamp(colour.get(axis), 0, 1);
      hasColours |= colour.get(axis) < 1;
    }
    vertices[at + UV] = (float) u;
    vertices[at + UV + 1] = (float) v;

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

  /**
   * Adds polygons, whose equal corners become one vertex each: the one that {@code vertex} adds.
   */
  public void polygons(List<Polygon> polygons, ToIntFunction<Polygon.Corner> vertex) {
    Map<Polygon.Corner, Integer> known = new HashMap<>();
    for (Polygon polygon : polygons) {
      int[] own =
          polygon.corners().stream()
              .mapToInt(corner -> known.computeIfAbsent(corner, vertex::applyAsInt))
              .toArray();
      for (int corner = 2; corner < own.length; corner++) {
        triangle(own[0], own[corner - 1], own[corner]);
      }
    }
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
    if (hasColours) {
      int[] colours = new int[3 * count];
      Arrays.setAll(colours, i -> Math.round(255 * vertices[i / 3 * WIDTH + COLOUR + i % 3]));
      attributes.put(
          "COLOR_0",
          AccessorFactory.attribute(ComponentType.UNSIGNED_BYTE, ElementType.VEC3, true, colours));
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
