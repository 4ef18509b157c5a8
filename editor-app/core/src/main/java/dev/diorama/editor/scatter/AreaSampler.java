package dev.diorama.editor.scatter;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.ScatterLayout.Area;
import dev.diorama.editor.document.ScatterLayout.Dab;
import dev.diorama.editor.spatial.MeshBvh;
import dev.diorama.editor.spatial.Ray;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The spots of an {@link Area}. */
final class AreaSampler {
  private static final Vector3dc DOWN = new Vector3d(0, -1, 0);

  private final Area area;
  private final ScatterSurfaces around;
  private final StratifiedSampler rain;
  private final SpatialHash<Dab> dabs;
  private final List<Bounds> reaches;

  AreaSampler(Area area, int seed, ScatterSurfaces around) {
    this.area = area;
    this.around = around;
    rain = new StratifiedSampler(seed, area.density());
    reaches = area.dabs().stream().map(Dab::reach).toList();
    dabs = new SpatialHash<>(area.dabs().isEmpty() ? 1 : 2 * area.dabs().getFirst().radius());
    area.dabs().forEach(dab -> dabs.add(dab, dab.reach()));
  }

  /** {@code handSet} has, by key, where the instances stand that were moved or erased by hand. */
  List<ScatterPoint> spots(Predicate<Vector3dc> isFree, Map<Integer, Vector3dc> handSet) {
    around.forEachMesh(area.surfaces(), this::cover);
    area.dabs().stream().filter(Dab::onGround).forEach(this::coverGround);

    double spacing = area.spacing();
    SpatialHash<Vector3dc> taken = new SpatialHash<>(4 * spacing);
    handSet.values().forEach(point -> taken.add(point, Bounds.of(point).grown(spacing, 0)));
    double level = Math.cos(Math.toRadians(area.maxSlope())) - 1e-6;
    List<ScatterPoint> spots = new ArrayList<>();
    for (ScatterPoint spot : rain.spots()) {
      Vector3dc point = spot.position();
      if (handSet.containsKey(spot.key())) {
        spots.add(spot);
      } else if (spot.normal().y() >= level
          && isFree.test(point)
          && !taken.anyAt(point, other -> other.distance(point) < spacing)) {
        spots.add(spot);
        if (spacing > 0) {
          taken.add(point, Bounds.of(point).grown(spacing, 0));
        }
      }
    }
    return spots;
  }

  private void cover(int mesh, Matrix4x3d place) {
    Bounds box = around.bounds(mesh).transformed(place);
    Matrix4x3d toMesh = place.invert(new Matrix4x3d());
    if (box.isEmpty() || !toMesh.isFinite()) {
      return;
    }
    // Drops begin clear of a flat top.

    double clear = 1e-3 * box.size().length();
    for (Bounds part : parts(box)) {
      rain.fallOn(
          part,
          (key, x, z) -> {
            Ray fall = new Ray(new Vector3d(x, part.maxY() + clear, z), DOWN);
            MeshBvh.Touch touch =
                around
                    .solid(mesh)
                    .meet(fall.transformed(toMesh), Double.POSITIVE_INFINITY, _ -> true);
            return touch == null
                ? null
                : ifPainted(key, fall.at(touch.distance()), touch.normal(place, DOWN));
          });
    }
  }

  /** What is to be covered of a box. */
  private List<Bounds> parts(Bounds box) {
    if (reaches.isEmpty()) {
      return List.of(box);
    }
    List<Bounds> parts = new ArrayList<>();
    for (Bounds reach : reaches) {
      if (box.meets(reach)) {
        parts.add(Bounds.between(box.min().max(reach.min()), box.max().min(reach.max())));
      }
    }
    return parts;
  }

  private void coverGround(Dab dab) {
    rain.fallOn(
        dab.reach(),
        (key, x, z) -> {
          Vector3d point = new Vector3d(x, dab.centre().y(), z);
          return dab.holds(point) ? new ScatterPoint(key, point, ScatterPoints.UP, 0) : null;
        });
  }

  private @Nullable ScatterPoint ifPainted(int key, Vector3dc point, Vector3dc normal) {
    boolean painted = reaches.isEmpty() || dabs.anyAt(point, dab -> dab.holds(point));
    return painted ? new ScatterPoint(key, point, normal, 0) : null;
  }
}
