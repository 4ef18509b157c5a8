package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.feature.curve.Spline;
import dev.diorama.editor.feature.curve.SplineSection;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3dc;

/**
 * The signed distance to the ground that some curves cover, within one box. An open curve covers a
 * strip, and a closed one its inside.
 */
final class CurveAreas {
  private record Near(Spline spline, List<SplineSection> sections) {}

  private final List<Near> near = new ArrayList<>();
  private final double reach;
  private boolean coversAll;

  /** Distances are exact up to {@code reach}. */
  CurveAreas(List<Spline> splines, Bounds box, double reach) {
    this.reach = reach + 1e-3;
    Bounds wide = box.grown(this.reach, Double.POSITIVE_INFINITY);
    for (Spline spline : splines) {
      List<SplineSection> sections = new ArrayList<>();
      for (SplineSection section : spline.sections()) {
        if (section.box().intersects(wide)) {
          sections.add(section);
        }
      }
      if (sections.isEmpty()) {
        coversAll |= spline.encloses(box.minX(), box.minZ());
      } else {
        near.add(new Near(spline, sections));
      }
    }
  }

  /**
   * 0 if they cover none of the box. Moving a distant point can swap an area's inside and outside
   * here, so the hash includes which side one corner of the box is on.
   */
  long hash(Bounds box) {
    long hash = coversAll ? 1 : 0;
    for (Near each : near) {
      long sections = each.sections.stream().mapToLong(SplineSection::hash).sum();
      int side = each.spline.encloses(box.minX(), box.minZ()) ? 5 : 3;
      hash += each.spline.curve().isArea() ? side * sections : sections;
    }
    return hash;
  }

  /** From the nearest edge, and negative inside. */
  double distance(Vector3dc point) {
    double least = coversAll ? -reach : reach;
    for (Near each : near) {
      least = Math.min(least, each.spline.distance(each.sections, reach, point.x(), point.z()));
    }
    return least;
  }
}
