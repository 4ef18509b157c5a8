package dev.diorama.editor.feature.curve;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3dc;
import org.joml.Vector2d;
import org.joml.Vector3d;

/**
 * A {@link Curve} as cubic Bézier spans, each cut into stations about a metre apart. A point's
 * handles lie along the bisector of its chords, so it shapes only the two spans on each side, and
 * no span overshoots.
 */
public final class Spline {
  private static final int MIN_SEGMENTS = 8;
  private static final int MAX_SEGMENTS = 2048;
  private static final int SECTION_SEGMENTS = 16;

  /** A corner's mitre is at most twice as wide as the curve. */
  private static final double SHARPEST_COSINE = 0.5;

  private final Curve curve;
  private final List<Vector2d> points;
  private final List<SplineSection> spans;
  private final List<SplineSection> sections;

  /** {@code place} leads from the curve's space to the one that the spline is wanted in. */
  public Spline(Curve curve, Matrix4x3dc place) {
    this.curve = curve;
    points =
        curve.points().stream()
            .map(point -> place.transformPosition(new Vector3d(point.at().x(), 0, point.at().y())))
            .map(at -> at.isFinite() ? new Vector2d(at.x, at.z) : new Vector2d())
            .toList();
    spans =
        IntStream.range(0, points.size() - (curve.isLoop() ? 0 : 1)).mapToObj(this::span).toList();
    sections = spans.stream().flatMap(span -> span.split(SECTION_SEGMENTS).stream()).toList();
  }

  /** The curve of one node, in the space of another. */
  public static Spline of(World world, int node, int space) {
    return new Spline(
        Objects.requireNonNull(Curve.COMPONENT.get(world.document(), node)),
        world.between(node, space));
  }

  public Curve curve() {
    return curve;
  }

  /** One from each point to the next. */
  public List<SplineSection> spans() {
    return spans;
  }

  /** The spans in short pieces, for finding what lies near a place. */
  public List<SplineSection> sections() {
    return sections;
  }

  /** Flat, around its whole width. */
  public Bounds box() {
    return spans.stream().map(SplineSection::box).reduce(Bounds.EMPTY, Bounds::union);
  }

  public Stream<Station> stations() {
    return spans.stream().flatMap(span -> span.stations().stream().skip(1));
  }

  private int index(int point) {
    return curve.isLoop()
        ? Math.floorMod(point, points.size())
        : Math.clamp(point, 0, points.size() - 1);
  }

  /** From a point to the next: a unit long, or nothing. */
  private Vector2d chord(int point) {
    return unit(points.get(index(point + 1)).sub(points.get(index(point)), new Vector2d()));
  }

  private static Vector2d unit(Vector2d way) {
    return way.length() > 1e-9 ? way.normalize() : way.zero();
  }

  private Vector2d bisector(int point) {
    return unit(chord(point - 1).add(chord(point)));
  }

  private SplineSection span(int first) {
    CurvePoint start = curve.points().get(first);
    CurvePoint end = curve.points().get(index(first + 1));
    Vector2d from = points.get(first);
    Vector2d to = points.get(index(first + 1));
    double length = from.distance(to);
    Vector2d leaving = (start.sharp() ? chord(first) : bisector(first)).mul(length);
    Vector2d arriving = (end.sharp() ? chord(first) : bisector(first + 1)).mul(length);
    int segments = Math.clamp(Math.round(length), MIN_SEGMENTS, MAX_SEGMENTS);
    List<Station> stations = new ArrayList<>();
    Vector2d last = from;
    double along = 0;
    for (int i = 0; i <= segments; i++) {
      double t = i / (double) segments;
      double eased = t * t * (3 - 2 * t);
      Vector2d at =
          from.lerp(to, eased, new Vector2d())
              .fma(t * (1 - t) * (1 - t), leaving)
              .fma(t * t * (t - 1), arriving);
      Vector2d way =
          unit(
              to.sub(from, new Vector2d())
                  .mul(6 * t * (1 - t))
                  .fma((1 - t) * (1 - 3 * t), leaving)
                  .fma(t * (3 * t - 2), arriving));
      if (i == 0 || i == segments) {
        Vector2d mitre = bisector(i == 0 ? first : first + 1);
        way = mitre.div(Math.max(mitre.dot(way), SHARPEST_COSINE));
      }
      along += at.distance(last);
      last = at;
      stations.add(
          new Station(
              at.x,
              at.y,
              -way.y,
              way.x,
              (width(start) + (width(end) - width(start)) * eased) / 2,
              Math.tan(Math.toRadians(start.bank() + (end.bank() - start.bank()) * eased)),
              along));
    }
    return SplineSection.of(stations);
  }

  private double width(CurvePoint point) {
    return point.width() > 0 && !curve.isArea() ? point.width() : curve.width();
  }

  /** Whether a point is inside an area, by the even-odd rule. */
  public boolean encloses(double x, double z) {
    if (!curve.isArea()) {
      return false;
    }
    boolean inside = false;
    for (SplineSection section : sections) {
      if (z < section.box().minZ() || z > section.box().maxZ()) {
        continue;
      }
      for (int i = 1; i < section.stations().size(); i++) {
        Station a = section.stations().get(i - 1);
        Station b = section.stations().get(i);
        inside ^=
            (a.z() > z) != (b.z() > z)
                && x < a.x() + (b.x() - a.x()) * (z - a.z()) / (b.z() - a.z());
      }
    }
    return inside;
  }

  /**
   * The signed distance from the edge of its strip or area, negative inside, and cut off at {@code
   * reach}. {@code near} must have all sections within that.
   */
  public double distance(List<SplineSection> near, double reach, double x, double z) {
    double least = reach;
    for (SplineSection section : near) {
      if (section.isWithin(Math.max(least, 0), x, z)) {
        least = Math.min(least, section.closestTo(x, z).fromEdge());
      }
    }
    return encloses(x, z) ? -least : least;
  }
}
