package dev.diorama.editor.spatial;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Primitive;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** One material slot's triangles, indexed for rays in the mesh's own space. */
final class PrimitiveBvh {
  /** Triangles overlap by this share of their size, so that no ray slips between two. */
  private static final double SEAM = 1e-5;

  private final Primitive primitive;
  private final float[] positions;
  private final int[] corners;
  private final Bvh tree;

  PrimitiveBvh(Primitive primitive) {
    this.primitive = primitive;
    Geometry geometry = primitive.shape().decode();
    positions = geometry.positions();
    corners = geometry.indices();
    tree = new Bvh(0, primitive.shape().triangleCount(), this::bounds);
    tree.prepare();
  }

  Primitive primitive() {
    return primitive;
  }

  private Bounds bounds(int triangle) {
    Vector3d a = corner(triangle, 0);
    Vector3d b = corner(triangle, 1);
    Vector3d c = corner(triangle, 2);
    Vector3d min = a.min(b, new Vector3d()).min(c);
    Vector3d max = a.max(b).max(c);
    return Bounds.between(min, max);
  }

  private Vector3d corner(int triangle, int corner) {
    int at = 3 * corners[3 * triangle + corner];
    return new Vector3d(positions[at], positions[at + 1], positions[at + 2]);
  }

  Stream<Vector3d> vertices() {
    return IntStream.range(0, positions.length / 3)
        .mapToObj(i -> new Vector3d(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]));
  }

  /** The nearest triangle short of a limit that can be seen from the ray's side. */
  MeshBvh.@Nullable Hit intersect(Ray ray, double limit, int slot, BooleanSupplier doubleSided) {
    int[] found = {-1};
    double distance =
        tree.nearest(
            ray,
            limit,
            (triangle, nearest) -> {
              double own = distance(ray, triangle, nearest, doubleSided);
              found[0] = own < nearest ? triangle : found[0];
              return own;
            });
    if (found[0] < 0) {
      return null;
    }
    Vector3d a = corner(found[0], 0);
    Vector3d b = corner(found[0], 1);
    Vector3d c = corner(found[0], 2);
    Vector3d normal = b.sub(a, new Vector3d()).cross(c.x - a.x, c.y - a.y, c.z - a.z);
    return new MeshBvh.Hit(distance, slot, List.of(a, b, c), normal.dot(ray.direction()) < 0);
  }

  /** Möller and Trumbore's test. JOML's own has one tolerance for all sizes of triangle. */
  private double distance(Ray ray, int triangle, double limit, BooleanSupplier doubleSided) {
    Vector3d a = corner(triangle, 0);
    Vector3d ab = corner(triangle, 1).sub(a);
    Vector3d ac = corner(triangle, 2).sub(a);
    Vector3d p = ray.direction().cross(ac, new Vector3d());
    double facing = ab.dot(p);
    Vector3d offset = ray.origin().sub(a, a);
    double u = offset.dot(p) / facing;
    Vector3d q = offset.cross(ab);
    double v = ray.direction().dot(q) / facing;
    double distance = ac.dot(q) / facing;
    boolean met = u >= -SEAM && v >= -SEAM && u + v <= 1 + SEAM && distance > 0 && distance < limit;
    return met && (facing > 0 || doubleSided.getAsBoolean()) ? distance : limit;
  }
}
