package dev.diorama.editor.spatial;

import dev.diorama.assets.mesh.Primitive;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A mesh's triangles, indexed for rays in the mesh's own space. Any thread may use it. */
public final class MeshBvh {
  /** The triangle that a ray meets, and whether it meets its front. */
  public record Hit(double distance, int slot, List<Vector3d> corners, boolean isFront) {
    /** The normal once the mesh is placed, a unit long and turned against a direction. */
    public Vector3d normal(Matrix4x3dc place, Vector3dc against) {
      Vector3d normal = edge(place, 1).cross(edge(place, 2)).normalize();
      return normal.dot(against) > 0 ? normal.negate() : normal;
    }

    private Vector3d edge(Matrix4x3dc place, int to) {
      return place.transformDirection(corners.get(to).sub(corners.getFirst(), new Vector3d()));
    }
  }

  private final List<PrimitiveBvh> slots;

  MeshBvh(List<Primitive> primitives) {
    slots = primitives.stream().map(PrimitiveBvh::new).toList();
  }

  Primitive primitive(int slot) {
    return slots.get(slot).primitive();
  }

  /** The first triangle short of a limit. Its back counts only in a slot that is two-sided. */
  public @Nullable Hit intersect(Ray ray, double limit, IntPredicate twoSided) {
    Hit first = null;
    for (int i = 0; i < slots.size(); i++) {
      int slot = i;
      double nearest = first == null ? limit : first.distance();
      Hit hit = slots.get(slot).intersect(ray, nearest, slot, () -> twoSided.test(slot));
      first = hit == null ? first : hit;
    }
    return first;
  }

  /** Once the mesh is placed, its vertex that is nearest to a point. */
  public Optional<Vector3d> nearestVertex(Matrix4x3dc place, Vector3dc point) {
    return slots.stream()
        .flatMap(PrimitiveBvh::vertices)
        .map(place::transformPosition)
        .min(Comparator.comparingDouble(point::distanceSquared));
  }
}
