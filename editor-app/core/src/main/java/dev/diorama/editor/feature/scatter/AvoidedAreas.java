package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.feature.recipe.InputMeshes;
import dev.diorama.editor.spatial.SpatialHash;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The ground that a scatter keeps clear: around each avoided mesh's own box, seen from above. */
final class AvoidedAreas {
  /** A mesh's box as three half edges from its centre; its shadow on the ground is a hexagon. */
  private record Footprint(Vector3d centre, List<Vector3d> halves) {
    /** A separating-axis test against the footprint, which is grown by the margin. */
    boolean covers(Vector3dc point, double margin) {
      for (Vector3d edge : halves) {
        double length = Math.hypot(edge.x, edge.z);
        double reach = margin * length;
        for (Vector3d half : halves) {
          reach += Math.abs(half.x * edge.z - half.z * edge.x);
        }
        if (Math.abs((point.x() - centre.x) * edge.z - (point.z() - centre.z) * edge.x) > reach) {
          return false;
        }
      }
      return true;
    }
  }

  private record Avoided(Footprint footprint, Bounds reach) {}

  private final double margin;
  private final SpatialHash<Avoided> footprints;

  AvoidedAreas(InputMeshes meshes, List<InputMeshes.Placed> obstacles, double margin) {
    this.margin = margin;
    List<Avoided> all =
        obstacles.stream().map(each -> avoided(meshes.meshBounds(each), each.place())).toList();
    footprints =
        new SpatialHash<>(
            all.stream().mapToDouble(each -> each.reach().size().x).average().orElse(1));
    all.forEach(each -> footprints.add(each, each.reach()));
  }

  private Avoided avoided(Bounds box, Matrix4x3dc matrix) {
    Vector3d half = box.size().mul(0.5);
    List<Vector3d> halves = new ArrayList<>();
    for (int axis = 0; axis < 3; axis++) {
      halves.add(matrix.getColumn(axis, new Vector3d()).mul(half.get(axis)));
    }
    return new Avoided(
        new Footprint(matrix.transformPosition(box.centre()), halves),
        box.transformed(matrix).grown(margin, 0));
  }

  boolean isFree(Vector3dc point) {
    return !footprints.anyAt(
        point,
        each ->
            each.reach().contains(point.x(), each.reach().minY(), point.z())
                && each.footprint().covers(point, margin));
  }
}
