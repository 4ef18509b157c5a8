package dev.diorama.render.bake;

import dev.diorama.assets.Progress;
import dev.diorama.render.trace.SegmentHits;
import dev.diorama.render.trace.Segments;
import dev.diorama.render.trace.SensorTracer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Places the reflection probes. Some of the light probes each measure the box of the walls around
 * them, and a few boxes are then chosen greedily to hold all that are indoors.
 */
final class RoomFinder {
  private static final int MAX_ROOMS = 20;
  private static final int MAX_CANDIDATES = 2048;
  private static final int RAYS = 96;

  /** A box, and the point that measured it. */
  record RoomBox(Vector3fc eye, Vector3fc min, Vector3fc max) {
    boolean holds(Vector3fc point) {
      return point.x() > min.x()
          && point.y() > min.y()
          && point.z() > min.z()
          && point.x() < max.x()
          && point.y() < max.y()
          && point.z() < max.z();
    }

    float volume() {
      return (max.x() - min.x()) * (max.y() - min.y()) * (max.z() - min.z());
    }

    float offCentre() {
      return min.lerp(max, 0.5f, new Vector3f()).distance(eye) / min.distance(max);
    }
  }

  /**
   * What closes one side; its distance is infinite if nothing does. It is flat if most rays end at
   * about that distance.
   */
  private record Wall(float distance, boolean flat) {}

  private RoomFinder() {}

  /** From the smallest. */
  static List<RoomBox> find(
      ProbeGrid grid, BitSet insideSolid, SensorTracer tracer, Progress progress) {
    List<Vector3f> eyes =
        IntStream.range(0, grid.count())
            .filter(probe -> !insideSolid.get(probe))
            .mapToObj(grid::position)
            .collect(Collectors.toCollection(ArrayList::new));
    Collections.shuffle(eyes, new Random(0));
    eyes.subList(Math.min(MAX_CANDIDATES, eyes.size()), eyes.size()).clear();
    Vector3f far = grid.position(grid.count() - 1);
    float length = far.distance(grid.origin());
    List<Vector3f> rays = IntStream.range(0, RAYS).mapToObj(i -> onSphere(i).mul(length)).toList();
    Segments segments = new Segments(RAYS * eyes.size());
    for (int i = 0; i < RAYS * eyes.size(); i++) {
      segments.set(i, eyes.get(i / RAYS), rays.get(i % RAYS));
    }
    SegmentHits hits = tracer.cast(segments, progress);

    List<RoomBox> boxes = new ArrayList<>();
    for (int i = 0; i < eyes.size(); i++) {
      int first = RAYS * i;
      List<Wall> walls =
          IntStream.range(0, ProbeGrid.SIDES)
              .mapToObj(side -> wallOn(side, rays, hits, first))
              .toList();
      // A yard with no roof counts, and so does a stage with no front, but not a clearing among
      // trees.
      if (walls.stream().allMatch(wall -> Float.isFinite(wall.distance()))
          || walls.stream().filter(Wall::flat).count() == walls.size() - 1) {
        IntFunction<Vector3f> reach =
            sign ->
                new Vector3f(
                    walls.get(sign).distance(),
                    walls.get(2 + sign).distance(),
                    walls.get(4 + sign).distance());
        Vector3f eye = eyes.get(i);
        Vector3f min = reach.apply(1).negate().add(eye).max(grid.origin());
        Vector3f max = reach.apply(0).add(eye).min(far);
        boxes.add(new RoomBox(eye, min, max));
      }
    }
    return cover(boxes.stream().filter(box -> box.holds(box.eye())).toList());
  }

  /** Greedy set cover, which prefers a box that was measured from near its centre. */
  private static List<RoomBox> cover(List<RoomBox> boxes) {
    List<RoomBox> chosen = new ArrayList<>();
    List<RoomBox> left = new ArrayList<>(boxes);
    while (!left.isEmpty() && chosen.size() < MAX_ROOMS) {
      double[] scores =
          left.parallelStream()
              .mapToDouble(box ->
                  left.stream().filter(other -> box.holds(other.eye())).count()
                      * (1.0 - 1.5 * box.offCentre()))
              .toArray();
      RoomBox best =
          left.get(
              IntStream.range(0, scores.length)
                  .boxed()
                  .max(Comparator.comparingDouble(i -> scores[i]))
                  .orElseThrow());
      chosen.add(best);
      left.removeIf(box -> best.holds(box.eye()));
    }
    chosen.sort(Comparator.comparingDouble(RoomBox::volume));
    return chosen;
  }

  /** The median over the rays of one side, so that neither furniture nor a door moves a wall. */
  private static Wall wallOn(int side, List<Vector3f> rays, SegmentHits hits, int first) {
    int axis = side / 2;
    float sign = side % 2 == 0 ? 1 : -1;
    DoubleStream.Builder walls = DoubleStream.builder();
    float farthest = 0;
    for (int ray = 0; ray < RAYS; ray++) {
      int at = first + ray;
      float along = sign * rays.get(ray).get(axis);
      if (along > 0 && rays.get(ray).maxComponent() == axis) {
        float distance = hits.isMiss(at) ? Float.POSITIVE_INFINITY : along * hits.fraction(at);
        farthest = Math.max(farthest, distance);
        if (Float.isInfinite(distance) || Math.abs(hits.normal(at, axis)) > 0.6f) {
          walls.add(distance);
        }
      }
    }
    double[] sorted = walls.build().sorted().toArray();
    float median = sorted.length == 0 ? farthest : (float) sorted[sorted.length / 2];
    long nearMedian =
        Arrays.stream(sorted)
            .filter(distance -> Math.abs(distance - median) < 0.05 * median)
            .count();
    return new Wall(median, 2 * nearMedian > sorted.length);
  }

  /** A Fibonacci lattice. */
  private static Vector3f onSphere(int index) {
    double height = 1 - (2 * index + 1.0) / RAYS;
    double level = Math.sqrt(1 - height * height);
    double around = index * Math.PI * (3 - Math.sqrt(5));
    return new Vector3f(
        (float) (level * Math.cos(around)), (float) height, (float) (level * Math.sin(around)));
  }
}
