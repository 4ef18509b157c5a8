package dev.diorama.assets.builtin;

import dev.diorama.assets.column.IntList;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.mesh.PrimitiveMode;
import dev.diorama.assets.mesh.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;
import org.joml.Vector2f;
import org.joml.Vector3f;

/** Procedural geometry: collects polygons and surfaces of revolution into one shape. */
final class SurfaceBuilder {
  private record Vertex(Vector3f position, Vector3f normal, Vector2f uv) {}

  /** A point of a lathed surface's outline, the way that it faces, and its place down the image. */
  record ProfilePoint(float radius, float height, float outward, float upward, float v) {}

  private final List<Vertex> vertices = new ArrayList<>();
  private final IntList indices = new IntList();
  private Matrix4x3fc place = new Matrix4x3f();

  /** Where what follows is put. */
  SurfaceBuilder at(Matrix4x3fc transform) {
    place = transform;
    return this;
  }

  /** A rectangle that shows the whole image, from its centre and its half edges. */
  SurfaceBuilder rectangle(Vector3f centre, Vector3f right, Vector3f up) {
    return polygon(centre, right, up, -1, -1, 1, -1, 1, 1, -1, 1);
  }

  /** A convex polygon, its corners counter-clockwise and in multiples of the two half edges. */
  SurfaceBuilder polygon(Vector3f centre, Vector3f right, Vector3f up, float... corners) {
    Vector3f normal = new Vector3f(right).cross(up);
    int first = vertices.size();
    for (int i = 0; i < corners.length; i += 2) {
      float x = corners[i];
      float y = corners[i + 1];
      add(new Vector3f(centre).fma(x, right).fma(y, up), normal, (1 + x) / 2, (1 - y) / 2);
    }
    for (int corner = first + 2; corner < vertices.size(); corner++) {
      triangle(first, corner - 1, corner);
    }
    return this;
  }

  /** A box that stands on the origin. */
  SurfaceBuilder box(float width, float height, float depth) {
    Vector3f x = new Vector3f(width / 2, 0, 0);
    Vector3f y = new Vector3f(0, height / 2, 0);
    Vector3f z = new Vector3f(0, 0, depth / 2);
    for (int sign : new int[] {1, -1}) {
      rectangle(new Vector3f(y).fma(sign, z), new Vector3f(x).mul(sign), y);
      rectangle(new Vector3f(y).fma(sign, x), new Vector3f(z).mul(-sign), y);
      rectangle(new Vector3f(y).fma(sign, y), x, new Vector3f(z).mul(-sign));
    }
    return this;
  }

  /** A level disc, facing up if {@code facing} is 1 and down if it is -1. */
  SurfaceBuilder disc(int segments, float radius, float height, int facing) {
    float[] corners = new float[2 * segments];
    for (int i = 0; i < segments; i++) {
      corners[2 * i] = (float) -Math.sin(angle(i, segments));
      corners[2 * i + 1] = (float) Math.cos(angle(i, segments));
    }
    return polygon(
        new Vector3f(0, height, 0),
        new Vector3f(facing * radius, 0, 0),
        new Vector3f(0, 0, -radius),
        corners);
  }

  /** An outline, listed from the top, revolved about the Y axis. The image's middle faces +Z. */
  SurfaceBuilder lathe(int segments, ProfilePoint... rings) {
    int first = vertices.size();
    for (ProfilePoint ring : rings) {
      for (int i = 0; i <= segments; i++) {
        float x = (float) -Math.sin(angle(i, segments));
        float z = (float) -Math.cos(angle(i, segments));
        add(
            new Vector3f(x * ring.radius(), ring.height(), z * ring.radius()),
            new Vector3f(x * ring.outward(), ring.upward(), z * ring.outward()),
            i / (float) segments,
            ring.v());
      }
    }
    for (int ring = 1; ring < rings.length; ring++) {
      for (int i = 0; i < segments; i++) {
        int below = first + ring * (segments + 1) + i;
        int above = below - segments - 1;
        if (rings[ring].radius() > 0) {
          triangle(above, below, below + 1);
        }
        if (rings[ring - 1].radius() > 0) {
          triangle(above, below + 1, above + 1);
        }
      }
    }
    return this;
  }

  /** A sphere that stands on the origin. */
  SurfaceBuilder sphere(int segments, float radius) {
    ProfilePoint[] rings = new ProfilePoint[segments / 2 + 1];
    for (int i = 0; i < rings.length; i++) {
      boolean pole = i == 0 || i == rings.length - 1;
      float out = pole ? 0 : (float) Math.sin(angle(i, segments));
      float up = (float) Math.cos(angle(i, segments));
      rings[i] =
          new ProfilePoint(out * radius, (1 + up) * radius, out, up, i / (rings.length - 1f));
    }
    return lathe(segments, rings);
  }

  /** The side of a cylinder or cone that stands on the origin. */
  SurfaceBuilder cone(int segments, float top, float bottom, float height) {
    return lathe(
        segments,
        new ProfilePoint(top, height, height, bottom - top, 0),
        new ProfilePoint(bottom, 0, height, bottom - top, 1));
  }

  /**
   * Gives what has been added UVs that count metres along its faces, which must lie along the axes.
   */
  SurfaceBuilder withUvsInMetres() {
    for (Vertex vertex : vertices) {
      int across = vertex.normal().maxComponent();
      vertex
          .uv()
          .set(
              vertex.position().get(across == 0 ? 2 : 0),
              across == 1 ? vertex.position().z : -vertex.position().y);
    }
    return this;
  }

  private static double angle(int step, int segments) {
    return Math.TAU * (step % segments) / segments;
  }

  private void add(Vector3f position, Vector3f normal, float u, float v) {
    Vector3f turned = place.normal(new Matrix4x3f()).transformDirection(new Vector3f(normal));
    vertices.add(
        new Vertex(place.transformPosition(position), turned.normalize(), new Vector2f(u, v)));
  }

  private void triangle(int a, int b, int c) {
    indices.add(a);
    indices.add(b);
    indices.add(c);
  }

  Shape shape() {
    float[] positions = new float[3 * vertices.size()];
    float[] normals = new float[3 * vertices.size()];
    float[] uvs = new float[2 * vertices.size()];
    for (int i = 0; i < vertices.size(); i++) {
      Vertex vertex = vertices.get(i);
      for (int axis = 0; axis < 3; axis++) {
        positions[3 * i + axis] = vertex.position().get(axis);
        normals[3 * i + axis] = vertex.normal().get(axis);
      }
      uvs[2 * i] = vertex.uv().x;
      uvs[2 * i + 1] = vertex.uv().y;
    }
    return new Shape(
        PrimitiveMode.TRIANGLES,
        Map.of(
            Shape.POSITION,
            AccessorFactory.floats(ElementType.VEC3, positions),
            "NORMAL",
            AccessorFactory.floats(ElementType.VEC3, normals),
            "TEXCOORD_0",
            AccessorFactory.floats(ElementType.VEC2, uvs)),
        AccessorFactory.indices(indices.toArray()));
  }
}
