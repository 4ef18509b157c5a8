package dev.diorama.editor.feature.curve;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.feature.recipe.InputHash;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.joml.Vector3d;

/**
 * A run of a spline's stations, with the flat box around its whole width, and a hash of its shape.
 */
public record SplineSection(List<Station> stations, Bounds box, long hash) {
  /**
   * The point of the centre line that is nearest to another.
   *
   * @param segment the index of the station before it
   * @param offset how far the other is from it, and negative on the left
   */
  public record ClosestPoint(int segment, double t, Station station, double offset) {
    /** How far the other point is outside the width; negative within it. */
    public double fromEdge() {
      return Math.abs(offset) - station.halfWidth();
    }
  }

  static SplineSection of(List<Station> stations) {
    Bounds box = Bounds.EMPTY;
    InputHash hash = InputHash.START;
    for (Station each : stations) {
      double reach = each.halfWidth() * Vector2d.length(each.rightX(), each.rightZ());
      box =
          box.union(
              new Bounds(
                  each.x() - reach, 0, each.z() - reach, each.x() + reach, 0, each.z() + reach));
      hash =
          hash.with(each.x())
              .with(each.z())
              .with(each.rightX())
              .with(each.rightZ())
              .with(each.halfWidth())
              .with(each.bank());
    }
    return new SplineSection(stations, box, hash.value());
  }

  boolean isWithin(double reach, double x, double z) {
    return x >= box.minX() - reach
        && x <= box.maxX() + reach
        && z >= box.minZ() - reach
        && z <= box.maxZ() + reach;
  }

  public ClosestPoint closestTo(double x, double z) {
    double least = Double.POSITIVE_INFINITY;
    int segment = 0;
    double at = 0;
    for (int i = 0; i < stations.size() - 1; i++) {
      Station from = stations.get(i);
      double dx = stations.get(i + 1).x() - from.x();
      double dz = stations.get(i + 1).z() - from.z();
      double t =
          Math.clamp(
              ((x - from.x()) * dx + (z - from.z()) * dz) / Math.max(dx * dx + dz * dz, 1e-18),
              0,
              1);
      double squared = Vector2d.distanceSquared(x, z, from.x() + t * dx, from.z() + t * dz);
      if (squared < least) {
        least = squared;
        segment = i;
        at = t;
      }
    }
    Station station = stations.get(segment).toward(stations.get(segment + 1), at);
    return new ClosestPoint(
        segment,
        at,
        station,
        Math.copySign(
            Math.sqrt(least),
            (x - station.x()) * station.rightX() + (z - station.z()) * station.rightZ()));
  }

  /** The station at this distance from the start of the span. */
  public Station at(double along) {
    int low = 0;
    for (int high = stations.size() - 1; high - low > 1; ) {
      int middle = (low + high) >>> 1;
      if (stations.get(middle).along() <= along) {
        low = middle;
      } else {
        high = middle;
      }
    }
    Station from = stations.get(low);
    Station to = stations.get(low + 1);
    return from.toward(
        to, Math.clamp((along - from.along()) / Math.max(to.along() - from.along(), 1e-9), 0, 1));
  }

  /**
   * The line that runs beside it: at {@code offset} beyond its right edge, or with a {@code side}
   * of -1 its left.
   */
  public SplineSection beside(int side, double offset) {
    List<Station> moved = new ArrayList<>();
    for (Station each : stations) {
      Vector3d at = each.beside(side * (each.halfWidth() + offset));
      moved.add(
          new Station(
              at.x,
              at.z,
              each.rightX(),
              each.rightZ(),
              0,
              0,
              moved.isEmpty()
                  ? 0
                  : moved.getLast().along() + at.distance(moved.getLast().beside(0))));
    }
    return of(moved);
  }

  /** From the start of the span to its last station. */
  public double end() {
    return stations.getLast().along();
  }

  /** In sections of at most so many segments, of which neighbours share a station. */
  public List<SplineSection> split(int segments) {
    int last = stations.size() - 1;
    return IntStream.range(0, Math.ceilDiv(last, segments))
        .mapToObj(i -> of(stations.subList(i * segments, Math.min((i + 1) * segments, last) + 1)))
        .toList();
  }
}
