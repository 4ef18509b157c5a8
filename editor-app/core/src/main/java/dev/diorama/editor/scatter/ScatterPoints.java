package dev.diorama.editor.scatter;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.document.ScatterLayout;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The spots of any layout. */
public final class ScatterPoints {
  static final Vector3dc UP = new Vector3d(0, 1, 0);

  private ScatterPoints() {}

  /**
   * A scatter's spots. In a gallery, each one's key is its picture's place in the list.
   *
   * @param handSet by key, where the instances stand that were moved or erased by hand
   */
  public static List<ScatterPoint> of(
      Scatter scatter, World world, int root, Map<Integer, Vector3dc> handSet) {
    ScatterSurfaces around = new ScatterSurfaces(world, root);
    AvoidedAreas clearance = new AvoidedAreas(scatter, around);
    int pictures = scatter.gallery() == null ? 0 : scatter.gallery().pictures().size();
    List<ScatterPoint> spots =
        switch (scatter.layout()) {
          case ScatterLayout.Area area -> {
            List<ScatterPoint> all =
                new AreaSampler(area, scatter.seed(), around).spots(clearance::isFree, handSet);
            yield pictures == 0 ? all : first(pictures, all);
          }
          case ScatterLayout.Path path -> along(path, pictures);
          case ScatterLayout.Grid grid -> grid(grid, pictures);
          case ScatterLayout.Ring ring ->
              ring(ring.radius(), pictures > 0 ? pictures : ring.count());
        };
    return pictures > 0 || scatter.layout() instanceof ScatterLayout.Area
        ? spots
        : spots.stream().filter(spot -> clearance.isFree(spot.position())).toList();
  }

  private static List<ScatterPoint> first(int count, List<ScatterPoint> spots) {
    if (spots.size() < count) {
      throw new Refusal(
          "There is room for %,d of the %,d pictures. Raise the density."
              .formatted(spots.size(), count));
    }
    return IntStream.range(0, count)
        .mapToObj(i -> new ScatterPoint(i, spots.get(i).position(), spots.get(i).normal(), 0))
        .toList();
  }

  /** Each straight run has a whole number of steps, so that no panel sticks out past a corner. */
  private static List<ScatterPoint> along(ScatterLayout.Path path, int pictures) {
    List<Vector3dc> points = new ArrayList<>(path.points());
    if (path.closed() && points.size() > 2) {
      points.add(points.getFirst());
    }
    double length =
        IntStream.range(1, points.size())
            .mapToDouble(i -> points.get(i).distance(points.get(i - 1)))
            .sum();
    Scatter.checkCount(pictures > 0 || length == 0 ? pictures : length / path.step());
    List<ScatterPoint> spots = new ArrayList<>();
    double passed = 0;
    for (int run = 1; run < points.size() && length > 0; run++) {
      Vector3dc from = points.get(run - 1);
      Vector3dc to = points.get(run);
      passed += from.distance(to);
      long count =
          pictures > 0
              ? Math.round(pictures * passed / length) - spots.size()
              : Math.round(from.distance(to) / path.step());
      double heading = Math.atan2(from.z() - to.z(), to.x() - from.x());
      for (int i = 0; i < count; i++) {
        int key = pictures > 0 ? spots.size() : key(run, i);
        spots.add(
            new ScatterPoint(key, from.lerp(to, (i + 0.5) / count, new Vector3d()), UP, heading));
      }
    }
    return spots;
  }

  private static List<ScatterPoint> grid(ScatterLayout.Grid grid, int pictures) {
    int columns = Math.max(grid.columns(), 1);
    double count = pictures > 0 ? pictures : (double) columns * grid.rows();
    Scatter.checkCount(count);
    return IntStream.range(0, (int) count)
        .mapToObj(i -> {
          int column = i % columns;
          int row = i / columns;
          return new ScatterPoint(
              pictures > 0 ? i : key(row, column),
              new Vector3d(column * grid.stepX(), 0, row * grid.stepZ()),
              UP,
              0);
        })
        .toList();
  }

  private static List<ScatterPoint> ring(double radius, int count) {
    Scatter.checkCount(count);
    return IntStream.range(0, count)
        .mapToObj(i -> {
          double heading = (-Math.TAU * i / count);
          return new ScatterPoint(i, new Vector3d(0, 0, -radius).rotateY(heading), UP, heading);
        })
        .toList();
  }

  /**
   * The same for a pair however many others there are, and distinct while both are below 32,768.
   */
  private static int key(int major, int minor) {
    return (major | minor) < 1 << 15
        ? major << 15 | minor
        : 1 << 30 | (int) (new HashRandom(major).of(minor).state() >>> 34);
  }
}
