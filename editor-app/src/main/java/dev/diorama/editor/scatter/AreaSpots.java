package dev.diorama.editor.scatter;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.editor.document.Layout.Area;
import dev.diorama.editor.document.Layout.Dab;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The spots of an {@link Area}. */
final class AreaSpots {
  private final Area area;
  private final Surroundings around;
  private final Rain rain;
  private final Plots<Dab> dabs;

  AreaSpots(Area area, int seed, Surroundings around) {
    this.area = area;
    this.around = around;
    rain = new Rain(seed, area.density());
    dabs = new Plots<>(area.dabs().isEmpty() ? 1 : 2 * area.dabs().getFirst().radius());
    area.dabs().forEach(dab -> dabs.add(dab, dab.reach()));
  }

  /** {@code handSet} has, by key, where the instances stand that were moved or erased by hand. */
  List<Spot> spots(Predicate<Vector3fc> isFree, Map<Integer, Vector3fc> handSet) {
    around.forEachMesh(area.surfaces(), this::cover);
    area.dabs().stream().filter(Dab::onGround).forEach(this::coverGround);

    float spacing = area.spacing();
    Plots<Vector3fc> taken = new Plots<>(4 * spacing);
    handSet.values().forEach(point -> taken.add(point, Bounds.of(point).grown(spacing, 0)));
    double level = Math.cos(Math.toRadians(area.maxSlope())) - 1e-6;
    List<Spot> spots = new ArrayList<>();
    for (Spot spot : rain.spots()) {
      Vector3fc point = spot.position();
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

  private void cover(int mesh, Matrix4x3f matrix) {
    Bounds box = around.bounds(mesh).transformed(matrix);
    List<Bounds> parts =
        area.dabs().isEmpty()
            ? List.of(box)
            : area.dabs().stream().map(Dab::reach).filter(box::meets).toList();
    if (parts.isEmpty()) {
      return;
    }
    Vector3f[] corners = {new Vector3f(), new Vector3f(), new Vector3f()};
    for (Geometry geometry : around.triangles(mesh)) {
      int[] indices = geometry.indices();
      for (int first = 0; first < indices.length; first += 3) {
        for (int i = 0; i < 3; i++) {
          matrix.transformPosition(geometry.position(indices[first + i], corners[i]));
        }
        for (Bounds part : parts) {
          rain.fallOn(corners[0], corners[1], corners[2], part, this::isPainted);
        }
      }
    }
  }

  /** Ground is one triangle, wide enough to hold the whole dab. */
  private void coverGround(Dab dab) {
    float far = 3 * dab.radius();
    Vector3fc centre = dab.centre();
    rain.fallOn(
        centre.add(-far, 0, far / 2, new Vector3f()),
        centre.add(far, 0, far / 2, new Vector3f()),
        centre.add(0, 0, -far, new Vector3f()),
        dab.reach(),
        dab::holds);
  }

  private boolean isPainted(Vector3fc point) {
    return area.dabs().isEmpty() || dabs.anyAt(point, dab -> dab.holds(point));
  }
}
