package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.List;
import org.joml.Vector3dc;

/** Where a {@link Scattering}'s instances stand. */
public sealed interface ScatterLayout {
  /**
   * At random on the tops of surfaces.
   *
   * @param dabs if there are any, only what lies within one is covered
   */
  record Area(
      List<Dab> dabs,
      @Doc(
              value = "Instances for each square metre, seen from above.",
              unit = "/m²",
              min = 0,
              step = 0.002)
          double density,
      @Doc(value = "The least distance between two.", unit = "m", min = 0, otherwise = "0")
          double spacing,
      @Doc(
              value = "The steepest ground that gets any.",
              unit = "°",
              min = 0,
              max = 90,
              step = 0.5,
              otherwise = "40")
          double maxSlope)
      implements ScatterLayout {
    public Area with(List<Dab> others) {
      return new Area(others, density, spacing, maxSlope);
    }
  }

  /**
   * The ball of one touch of the brush.
   *
   * @param onGround whether it met no surface, and so covers the level of its centre
   */
  record Dab(Vector3dc centre, @Doc(min = 0) double radius, boolean onGround) {
    public boolean holds(Vector3dc point) {
      return point.distance(centre) <= radius;
    }

    public Bounds reach() {
      return Bounds.of(centre).grown(radius, radius);
    }
  }

  /**
   * Along straight runs between points; a line has two. Each instance stands in the middle of its
   * step with its X axis along it, so that fence panels meet end to end.
   */
  record Path(
      List<Vector3dc> points,
      @Doc(
              value = "The distance from one instance to the next.",
              label = "Every",
              unit = "m",
              min = 0.001)
          double step,
      @Doc("Whether it returns to its first point.") boolean closed)
      implements ScatterLayout {}

  /**
   * Beside a curve and on the ground, as a fence or a row of lamp posts. Each instance has its X
   * axis along the curve, and its +Z toward it.
   */
  record Along(
      @Doc(value = "The road or other curve that they follow.", required = true) @Ref int curve,
      @Doc(
              value = "About the distance from one to the next.",
              label = "Every",
              unit = "m",
              min = 0.001)
          double interval,
      @Doc(value = "The side of the curve, looking along it.", otherwise = "\"right\"") Side side,
      @Doc(
              value = "How far beyond its edge they stand.",
              unit = "m",
              min = -Curve.WIDEST,
              max = 10_000,
              step = 0.02,
              otherwise = "0")
          double offset,
      @Doc(
              value =
                  "Whether each is stretched and tilted to meet the next, as a fence's panels are. If not, they stand upright.",
              label = "End to end")
          boolean joined)
      implements ScatterLayout {}

  /** Of a curve. */
  enum Side {
    LEFT,
    RIGHT,
    BOTH
  }

  /**
   * Rows along X, one behind the other, beginning at the group's origin. A gallery decides the
   * rows.
   */
  record Grid(
      @Doc(value = "How many stand in a row.", min = 1) int columns,
      @Doc(value = "How many rows there are.", min = 1, otherwise = "1") int rows,
      @Doc(value = "The distance between columns.", label = "Step X", unit = "m", step = 0.02)
          double stepX,
      @Doc(value = "The distance between rows.", label = "Step Z", unit = "m", step = 0.02)
          double stepZ)
      implements ScatterLayout {}

  /** Around the origin, each with its +Z to the centre. A gallery decides the count. */
  record Ring(
      @Doc(value = "The ring's radius.", unit = "m", step = 0.02) double radius,
      @Doc(value = "How many stand on it.", min = 1, otherwise = "8") int count)
      implements ScatterLayout {}
}
