package dev.diorama.editor.feature.scatter;

import dev.diorama.editor.feature.recipe.Recipes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The points of a path, a grid or a ring. In a gallery, each one's id is its picture's place in the
 * list.
 */
final class PatternPoints {
  private PatternPoints() {}

  /** {@code pictures} is 0 for a scatter. */
  static List<ScatterPoint> of(ScatterLayout layout, int pictures) {
    return switch (layout) {
      case ScatterLayout.Path path -> along(path, pictures);
      case ScatterLayout.Grid grid -> grid(grid, pictures);
      case ScatterLayout.Ring ring -> ring(ring.radius(), pictures > 0 ? pictures : ring.count());
      case ScatterLayout.Area _, ScatterLayout.Along _ ->
          throw new IllegalArgumentException("it has regions of its own");
    };
  }

  /** Each straight run has a whole number of steps, so that no panel sticks out past a corner. */
  private static List<ScatterPoint> along(ScatterLayout.Path path, int pictures) {
    List<Vector3dc> corners = new ArrayList<>(path.points());
    if (path.closed() && corners.size() > 2) {
      corners.add(corners.getFirst());
    }
    double length =
        IntStream.range(1, corners.size())
            .mapToDouble(i -> corners.get(i).distance(corners.get(i - 1)))
            .sum();
    Recipes.checkCount(pictures > 0 || length == 0 ? pictures : length / path.step());
    List<ScatterPoint> points = new ArrayList<>();
    double passed = 0;
    for (int run = 1; run < corners.size() && length > 0; run++) {
      Vector3dc from = corners.get(run - 1);
      Vector3dc to = corners.get(run);
      passed += from.distance(to);
      long count =
          pictures > 0
              ? Math.round(pictures * passed / length) - points.size()
              : Math.round(from.distance(to) / path.step());
      Vector3d way = to.sub(from, new Vector3d()).normalize();
      Vector3d normal = new Vector3d(ScatterPoint.UP).fma(-way.y, way).normalize();
      for (int i = 0; i < count; i++) {
        points.add(
            new ScatterPoint(
                pictures > 0 ? points.size() : id(run, i),
                from.lerp(to, (i + 0.5) / count, new Vector3d()),
                normal.isFinite() ? normal : ScatterPoint.UP,
                Math.atan2(-way.z, way.x)));
      }
    }
    return points;
  }

  private static List<ScatterPoint> grid(ScatterLayout.Grid grid, int pictures) {
    int columns = Math.max(grid.columns(), 1);
    double count = pictures > 0 ? pictures : (double) columns * grid.rows();
    Recipes.checkCount(count);
    return IntStream.range(0, (int) count)
        .mapToObj(i -> {
          int column = i % columns;
          int row = i / columns;
          return new ScatterPoint(
              pictures > 0 ? i : id(row, column),
              new Vector3d(column * grid.stepX(), 0, row * grid.stepZ()),
              ScatterPoint.UP,
              0);
        })
        .toList();
  }

  private static List<ScatterPoint> ring(double radius, int count) {
    Recipes.checkCount(count);
    return IntStream.range(0, count)
        .mapToObj(i -> {
          double heading = -Math.TAU * i / count;
          return new ScatterPoint(
              i, new Vector3d(0, 0, -radius).rotateY(heading), ScatterPoint.UP, heading);
        })
        .toList();
  }

  /** An id for a pair of indices, which does not depend on the size of the layout. */
  static long id(int major, int minor) {
    return (major | minor) < 1 << 15
        ? (long) major << 15 | minor
        : (long) (major + 1) << 32 | minor;
  }
}
