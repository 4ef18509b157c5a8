package dev.diorama.editor.spatial;

import dev.diorama.assets.mesh.Bounds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/**
 * An immutable bounding volume hierarchy. Items are sorted along a Morton curve and grouped by
 * eights, so it is built with one sort and needs no pointers. That waits for the first query, since
 * most of a scene's trees are replaced before any ray has met their bounds. Any thread may use it.
 */
final class Bvh {
  private static final int FAN = 8;
  private static final int CURVE_STEPS = 1023;

  /** Each step with two zero bits before each of its ten. */
  private static final int[] SPREAD =
      IntStream.rangeClosed(0, CURVE_STEPS).map(step -> Integer.expand(step, 0x09249249)).toArray();

  /** Widens each test by the rounding of its arithmetic, so that a flat box is not missed. */
  private static final double SLACK = 1 + 1e-12;

  /** The exact test of an item whose box the ray has met. */
  @FunctionalInterface
  interface Probe {
    /** The distance to the item if that is less than {@code limit}, else {@code limit}. */
    double nearest(int item, double limit);
  }

  /**
   * The items, and six floats for each box.
   *
   * @param levels first the items' own boxes, then each level's groups, up to a single box. Before
   *     sorting there is only the first.
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Tree(int[] items, List<float[]> levels) {
    boolean isSorted() {
      return levels.getLast().length <= 6;
    }

    int endOfGroup(int level, int box) {
      return Math.min(FAN * box + FAN, levels.get(level - 1).length / 6);
    }
  }

  /** What the boxes are measured from. They are rounded outwards. */
  private final Vector3d origin = new Vector3d();

  private final Bounds bounds;
  private volatile Tree tree;

  /** Indexes the items from {@code first} up to {@code end}, without those whose box is empty. */
  Bvh(int first, int end, IntFunction<Bounds> boxOf) {
    int[] items = new int[end - first];
    float[] boxes = new float[6 * items.length];
    int count = 0;
    for (int item = first; item < end; item++) {
      Bounds box = boxOf.apply(item);
      if (!box.isEmpty()) {
        if (count == 0) {
          origin.set(box.min());
        }
        put(box, boxes, 6 * count);
        items[count++] = item;
      }
    }
    if (count < items.length) {
      items = Arrays.copyOf(items, count);
      boxes = Arrays.copyOf(boxes, 6 * count);
    }
    tree = new Tree(items, List.of(boxes));
    bounds = count == 0 ? Bounds.EMPTY : bounds(grouped(boxes, count), 0);
  }

  /** Does now what the first query would. */
  void prepare() {
    var _ = sorted();
  }

  private Tree sorted() {
    Tree known = tree;
    if (known.isSorted()) {
      return known;
    }
    float[] boxes = known.levels.getFirst();
    long[] order = orderAlongCurve(boxes);
    int[] items = new int[order.length];
    float[] level = new float[boxes.length];
    for (int i = 0; i < items.length; i++) {
      items[i] = known.items[(int) order[i]];
      System.arraycopy(boxes, 6 * (int) order[i], level, 6 * i, 6);
    }
    List<float[]> levels = new ArrayList<>(List.of(level));
    while (levels.getLast().length > 6) {
      levels.add(grouped(levels.getLast(), FAN));
    }
    tree = new Tree(items, levels);
    return tree;
  }

  private void put(Bounds box, float[] boxes, int at) {
    boxes[at] = roundedDown(box.minX() - origin.x);
    boxes[at + 1] = roundedDown(box.minY() - origin.y);
    boxes[at + 2] = roundedDown(box.minZ() - origin.z);
    boxes[at + 3] = -roundedDown(origin.x - box.maxX());
    boxes[at + 4] = -roundedDown(origin.y - box.maxY());
    boxes[at + 5] = -roundedDown(origin.z - box.maxZ());
  }

  private static float roundedDown(double number) {
    float near = (float) number;
    return near > number ? Math.nextDown(near) : near;
  }

  /** Each entry has a box's index in its lower half, and its place on the curve in the upper. */
  private static long[] orderAlongCurve(float[] boxes) {
    long[] order = new long[boxes.length / 6];
    Vector3d low = new Vector3d(Float.POSITIVE_INFINITY);
    Vector3d high = new Vector3d(Float.NEGATIVE_INFINITY);
    Vector3d centre = new Vector3d();
    for (int box = 0; box < order.length; box++) {
      low.min(centre(boxes, box, centre));
      high.max(centre);
    }
    double scale = CURVE_STEPS / high.sub(low).get(high.maxComponent());
    for (int box = 0; box < order.length; box++) {
      centre(boxes, box, centre).sub(low).mul(scale);
      order[box] = (spread(centre.x) << 2 | spread(centre.y) << 1 | spread(centre.z)) << 32 | box;
    }
    Arrays.sort(order);
    return order;
  }

  private static Vector3d centre(float[] boxes, int box, Vector3d dest) {
    int at = 6 * box;
    return dest.set(boxes[at], boxes[at + 1], boxes[at + 2])
        .add(boxes[at + 3], boxes[at + 4], boxes[at + 5])
        .mul(0.5f);
  }

  private static long spread(double step) {
    return SPREAD[(int) step & CURVE_STEPS];
  }

  /** The box around each run of so many boxes. */
  private static float[] grouped(float[] level, int size) {
    float[] groups = new float[6 * Math.ceilDiv(level.length / 6, size)];
    for (int at = 0; at < groups.length; at += 6) {
      int end = Math.min((at + 6) * size, level.length);
      System.arraycopy(level, at * size, groups, at, 6);
      for (int box = at * size + 6; box < end; box += 6) {
        for (int axis = 0; axis < 3; axis++) {
          groups[at + axis] = Math.min(groups[at + axis], level[box + axis]);
          groups[at + axis + 3] = Math.max(groups[at + axis + 3], level[box + axis + 3]);
        }
      }
    }
    return groups;
  }

  int size() {
    return tree.items.length;
  }

  /** In no fixed order. */
  IntStream items() {
    return Arrays.stream(tree.items);
  }

  Bounds bounds() {
    return bounds;
  }

  private Bounds bounds(float[] boxes, int at) {
    return new Bounds(
        origin.x + boxes[at],
        origin.y + boxes[at + 1],
        origin.z + boxes[at + 2],
        origin.x + boxes[at + 3],
        origin.y + boxes[at + 4],
        origin.z + boxes[at + 5]);
  }

  /** Visits the items whose boxes pass a test, which a box must pass if one inside it does. */
  void forEach(Predicate<Bounds> test, ObjIntConsumer<Bounds> action) {
    if (size() > 0 && test.test(bounds)) {
      Tree all = sorted();
      forEach(all, all.levels.size() - 1, 0, test, action);
    }
  }

  private void forEach(
      Tree all, int level, int box, Predicate<Bounds> test, ObjIntConsumer<Bounds> action) {
    Bounds own = bounds(all.levels.get(level), 6 * box);
    if (!test.test(own)) {
      return;
    }
    if (level == 0) {
      action.accept(own, all.items[box]);
    } else {
      for (int child = FAN * box; child < all.endOfGroup(level, box); child++) {
        forEach(all, level - 1, child, test, action);
      }
    }
  }

  /** The least distance that the probe reports along the ray, or {@code limit}. */
  double nearest(Ray ray, double limit, Probe probe) {
    Tree all = sorted();
    return size() == 0
        ? limit
        : new Search(all, ray, probe).visit(all.levels.size() - 1, 0, 1, limit);
  }

  private final class Search {
    private final Tree all;
    private final Slab x;
    private final Slab y;
    private final Slab z;
    private final Probe probe;

    Search(Tree all, Ray ray, Probe probe) {
      this.all = all;
      this.probe = probe;
      x = Slab.of(0, ray.origin().x() - origin.x, ray.direction().x());
      y = Slab.of(1, ray.origin().y() - origin.y, ray.direction().y());
      z = Slab.of(2, ray.origin().z() - origin.z, ray.direction().z());
    }

    /** Visits a run of one level's boxes, and what lies in those that the ray meets. */
    double visit(int level, int first, int end, double limit) {
      float[] boxes = all.levels.get(level);
      double nearest = limit;
      for (int box = first; box < end; box++) {
        if (intersects(boxes, 6 * box, nearest)) {
          nearest =
              level == 0
                  ? probe.nearest(all.items[box], nearest)
                  : visit(level - 1, FAN * box, all.endOfGroup(level, box), nearest);
        }
      }
      return nearest;
    }

    private boolean intersects(float[] boxes, int at, double limit) {
      double enter = Math.max(x.enter(boxes, at), z.enter(boxes, at));
      double leave = Math.min(x.leave(boxes, at), z.leave(boxes, at));
      return enter <= leave * SLACK
          && Math.max(Math.max(enter, y.enter(boxes, at)), 0)
              <= Math.min(Math.min(leave, y.leave(boxes, at)), limit) * SLACK;
    }
  }

  /**
   * The slab test along one axis. The distances are measured from just after and just before the
   * ray's start, so that a ray which runs in a box's face meets it. They may be infinite, and are
   * NaN only for a ray that passes by.
   */
  private record Slab(int near, int far, double after, double before, double inverse) {
    static Slab of(int axis, double start, double direction) {
      double inverse = 1 / direction;
      return inverse < 0
          ? new Slab(axis + 3, axis, Math.nextDown(start), Math.nextUp(start), inverse)
          : new Slab(axis, axis + 3, Math.nextUp(start), Math.nextDown(start), inverse);
    }

    double enter(float[] boxes, int at) {
      return (boxes[at + near] - after) * inverse;
    }

    double leave(float[] boxes, int at) {
      return (boxes[at + far] - before) * inverse;
    }
  }
}
