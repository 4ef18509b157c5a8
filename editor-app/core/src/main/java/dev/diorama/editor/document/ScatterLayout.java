package dev.diorama.editor.document;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import java.util.List;
import org.joml.Vector3dc;

/** Where a {@link Scatter}'s instances stand. */
public sealed interface ScatterLayout {
  /**
   * At random on the tops of surfaces.
   *
   * @param surfaces nodes whose meshes, and those under them, are covered
   * @param dabs if there are any, only what lies within one is covered
   * @param density instances for each square metre, seen from above
   * @param spacing the least distance between two
   * @param maxSlope the steepest ground that gets any
   */
  record Area(Ids surfaces, List<Dab> dabs, double density, double spacing, double maxSlope)
      implements ScatterLayout {
    public Area over(Ids otherSurfaces, List<Dab> otherDabs) {
      return new Area(otherSurfaces, otherDabs, density, spacing, maxSlope);
    }
  }

  /**
   * The ball of one touch of the brush.
   *
   * @param onGround whether it met no surface, and so covers the level of its centre
   */
  record Dab(Vector3dc centre, double radius, boolean onGround) {
    public boolean holds(Vector3dc point) {
      return point.distance(centre) <= radius;
    }

    public Bounds reach() {
      return Bounds.of(centre).grown(radius, radius);
    }
  }

  /**
   * Every {@code step} along straight runs between points; a line has two. Each instance stands in
   * the middle of its step with its X axis along it, so that fence panels meet end to end.
   */
  record Path(List<Vector3dc> points, double step, boolean closed) implements ScatterLayout {}

  /** Rows along X, one behind the other, beginning at the root. A gallery decides the rows. */
  record Grid(int columns, int rows, double stepX, double stepZ) implements ScatterLayout {}

  /** Around the root, each with its +Z to the centre. A gallery decides the count. */
  record Ring(double radius, int count) implements ScatterLayout {}
}
