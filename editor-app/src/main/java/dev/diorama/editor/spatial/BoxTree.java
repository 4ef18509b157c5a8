package dev.diorama.editor.spatial;

import dev.diorama.assets.mesh.Bounds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/**
 * An immutable hierarchy of boxes, for finding what a ray meets first. Items are sorted along a
 * Z-order curve and grouped by eights, so it is built with one sort and needs no pointers.
 */
final class BoxTree {
  private static final int FAN = 8;
  private static final int CURVE_STEPS = 1023;

  /** Widens each test by the rounding of its arithmetic, so that a flat box is not missed. */
  private static final float SLACK = 1.00001f;

  /** The exact test of an item whose box the ray has met. */
  @FunctionalInterface
  interface Probe {
    /** The distance to the item if that is less than {@code limit}, else {@code limit}. */
    float nearest(int item, float limit);
  }

  private final int[] items;

  /** Six floats a box: first the items' own, then each level's groups, up to a single box. */
  private final List<float[]> levels = new ArrayList<>();

  /** Indexes the items from {@code first} up to {@code end}, without those whose box is empty. */
  BoxTree(int first, int end, IntFunction<Bounds> boxOf) {
    float[] boxes = new float[6 * (end - first)];
    long[] order = new long[end - first];
    int count = 0;
    for (int item = first; item < end; item++) {
      Bounds box = boxOf.apply(item);
      if (!box.isEmpty()) {
        put(box, boxes, 6 * (item - first));
        order[count++] = (long) item - first;
      }
    }
    sortAlongCurve(order, count, boxes);
    items = new int[count];
    float[] level = new float[6 * count];
    for (int i = 0; i < count; i++) {
      items[i] = first + (int) order[i];
      System.arraycopy(boxes, 6 * (int) order[i], level, 6 * i, 6);
    }
    levels.add(level);
    while (level.length > 6) {
      level = grouped(level);
      levels.add(level);
    }
  }

  private static void put(Bounds box, float[] boxes, int at) {
    boxes[at] = box.minX();
    boxes[at + 1] = box.minY();
    boxes[at + 2] = box.minZ();
    boxes[at + 3] = box.maxX();
    boxes[at + 4] = box.maxY();
    boxes[at + 5] = box.maxZ();
  }

  /** Each entry holds a box's index, and gets the box's place on the curve in its upper half. */
  private static void sortAlongCurve(long[] order, int count, float[] boxes) {
    Vector3f low = new Vector3f(Float.POSITIVE_INFINITY);
    Vector3f high = new Vector3f(Float.NEGATIVE_INFINITY);
    Vector3f centre = new Vector3f();
    for (int i = 0; i < count; i++) {
      low.min(centre(boxes, (int) order[i], centre));
      high.max(centre);
    }
    float scale = CURVE_STEPS / high.sub(low).get(high.maxComponent());
    for (int i = 0; i < count; i++) {
      centre(boxes, (int) order[i], centre).sub(low).mul(scale);
      order[i] |= (spread(centre.x) << 2 | spread(centre.y) << 1 | spread(centre.z)) << 32;
    }
    Arrays.sort(order, 0, count);
  }

  private static Vector3f centre(float[] boxes, int box, Vector3f dest) {
    int at = 6 * box;
    return dest.set(boxes[at], boxes[at + 1], boxes[at + 2])
        .add(boxes[at + 3], boxes[at + 4], boxes[at + 5])
        .mul(0.5f);
  }

  /** Puts two zero bits before each of a step's ten. */
  private static long spread(float step) {
    return Integer.expand((int) step, 0x09249249);
  }

  private static float[] grouped(float[] level) {
    float[] groups = new float[6 * Math.ceilDiv(level.length / 6, FAN)];
    for (int box = 0; box < level.length / 6; box++) {
      int at = 6 * (box / FAN);
      if (box % FAN == 0) {
        System.arraycopy(level, 6 * box, groups, at, 6);
      }
      for (int axis = 0; axis < 3; axis++) {
        groups[at + axis] = Math.min(groups[at + axis], level[6 * box + axis]);
        groups[at + axis + 3] = Math.max(groups[at + axis + 3], level[6 * box + axis + 3]);
      }
    }
    return groups;
  }

  int size() {
    return items.length;
  }

  IntStream items() {
    return Arrays.stream(items);
  }

  Bounds bounds() {
    return items.length == 0 ? Bounds.EMPTY : bounds(levels.getLast(), 0);
  }

  private static Bounds bounds(float[] boxes, int at) {
    return new Bounds(
        boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3], boxes[at + 4], boxes[at + 5]);
  }

  /** Visits the items whose boxes pass a test, which a box must pass if one inside it does. */
  void forEach(Predicate<Bounds> test, ObjIntConsumer<Bounds> action) {
    if (items.length > 0) {
      forEach(levels.size() - 1, 0, test, action);
    }
  }

  private void forEach(int level, int box, Predicate<Bounds> test, ObjIntConsumer<Bounds> action) {
    Bounds bounds = bounds(levels.get(level), 6 * box);
    if (!test.test(bounds)) {
      return;
    }
    if (level == 0) {
      action.accept(bounds, items[box]);
    } else {
      for (int child = FAN * box; child < endOfGroup(level, box); child++) {
        forEach(level - 1, child, test, action);
      }
    }
  }

  private int endOfGroup(int level, int box) {
    return Math.min(FAN * box + FAN, levels.get(level - 1).length / 6);
  }

  /** The least distance that the probe reports along the ray, or {@code limit}. */
  float nearest(Ray ray, float limit, Probe probe) {
    return items.length == 0 ? limit : new Search(ray, probe).visit(levels.size() - 1, 0, limit);
  }

  private final class Search {
    private final float[] origin = new float[3];
    private final float[] inverse = new float[3];
    private final Probe probe;

    Search(Ray ray, Probe probe) {
      this.probe = probe;
      for (int axis = 0; axis < 3; axis++) {
        origin[axis] = ray.origin().get(axis);
        inverse[axis] = 1 / ray.direction().get(axis);
      }
    }

    float visit(int level, int box, float limit) {
      if (!meets(levels.get(level), 6 * box, limit)) {
        return limit;
      }
      if (level == 0) {
        return probe.nearest(items[box], limit);
      }
      int end = endOfGroup(level, box);
      float nearest = limit;
      for (int child = FAN * box; child < end; child++) {
        nearest = visit(level - 1, child, nearest);
      }
      return nearest;
    }

    /** A ray that runs in a box's face gives NaN, which these comparisons pass over. */
    private boolean meets(float[] boxes, int at, float limit) {
      float enter = 0;
      float leave = limit;
      for (int axis = 0; axis < 3; axis++) {
        int near = inverse[axis] < 0 ? 3 : 0;
        float in = (boxes[at + axis + near] - origin[axis]) * inverse[axis];
        float out = (boxes[at + axis + 3 - near] - origin[axis]) * inverse[axis];
        enter = in > enter ? in : enter;
        leave = out < leave ? out : leave;
      }
      return enter <= leave * SLACK;
    }
  }
}
