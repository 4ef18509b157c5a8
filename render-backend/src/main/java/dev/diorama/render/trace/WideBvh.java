package dev.diorama.render.trace;

import dev.diorama.assets.column.IntList;
import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3fc;
import org.joml.Vector4ic;

/**
 * A compressed eight-wide BVH (Ylitie, Karras and Laine, 2017) over boxes, split by the binned
 * surface area heuristic (SAH). Each child is a node or a single item. The same boxes give the same
 * tree.
 *
 * <p>A node has 18 words:
 *
 * <ul>
 *   <li>the exponents of its grid's steps along X, Y and Z, and a bit for each child that is a
 *       node;
 *   <li>the index of the first of those, and in the top byte a bit for each child that is an item;
 *   <li>the place of the first of those in {@code order};
 *   <li>the grid's corner, as three floats;
 *   <li>for each axis, the children's low ends on the grid and then their high ones, a byte each.
 * </ul>
 *
 * <p>A child's slot has a bit for each axis along which it lies high, so a ray's signs give an
 * order from near to far.
 */
@SuppressWarnings("ArrayRecordComponent")
record WideBvh(int[] nodes, int[] order) {
  /** Only its layout is used. */
  record BvhNode(
      int exponents,
      int children,
      int firstItem,
      Vector3fc corner,
      Vector4ic x,
      Vector4ic y,
      Vector4ic z)
      implements ShaderStruct {}

  private static final int NODE_WORDS = ScalarLayout.of(BvhNode.class).size() / Integer.BYTES;
  private static final int WIDTH = 8;
  private static final int BINS = 12;

  /**
   * From this depth on ranges are halved, so that no tree of 2^27 items is deeper than half of the
   * shaders' stack.
   */
  private static final int MAX_SAH_DEPTH = 7;

  private static final int PARALLEL_ITEMS = 4096;

  /** Boxes are widened by this share of their node's size, for the rounding of a ray's test. */
  private static final float SLACK = 2e-5f;

  /** Each box is its three least coordinates and its three greatest. The array is reordered. */
  static WideBvh of(float[] boxes) {
    Builder builder = new Builder(boxes);
    Node root = builder.build(builder.range(0, boxes.length / 6), 0);
    List<Node> all = new ArrayList<>(List.of(root));
    IntList order = new IntList();
    for (int i = 0; i < all.size(); i++) {
      Node node = all.get(i);
      node.words[1] |= all.size();
      node.words[2] = order.size();
      all.addAll(node.children);
      Arrays.stream(node.items).forEach(order::add);
    }
    int[] nodes = new int[NODE_WORDS * all.size()];
    for (int i = 0; i < all.size(); i++) {
      System.arraycopy(all.get(i).words, 0, nodes, NODE_WORDS * i, NODE_WORDS);
    }
    return new WideBvh(nodes, order.toArray());
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Node(int[] words, List<Node> children, int[] items) {}

  @SuppressWarnings("ArrayRecordComponent")
  private record Span(int first, int end, float[] box) {
    int count() {
      return end - first;
    }
  }

  private static final class Builder {
    private final float[] boxes;
    private final int[] items;

    Builder(float[] boxes) {
      this.boxes = boxes;
      items = IntStream.range(0, boxes.length / 6).toArray();
    }

    Span range(int first, int end) {
      float[] box = emptyBoxes(1);
      for (int i = first; i < end; i++) {
        grow(box, 0, boxes, 6 * i);
      }
      return new Span(first, end, box);
    }

    Node build(Span whole, int depth) {
      Span[] slots = assignSlots(whole, divide(whole, depth));
      int[] words = quantise(whole.box, slots);
      List<Span> inner = new ArrayList<>();
      IntList leaves = new IntList();
      for (int slot = 0; slot < WIDTH; slot++) {
        if (slots[slot] != null && slots[slot].count() == 1) {
          words[1] |= 1 << (24 + slot);
          leaves.add(items[slots[slot].first]);
        } else if (slots[slot] != null) {
          words[0] |= 1 << (24 + slot);
          inner.add(slots[slot]);
        }
      }
      Stream<Span> spans = whole.count() > PARALLEL_ITEMS ? inner.parallelStream() : inner.stream();
      return new Node(words, spans.map(span -> build(span, depth + 1)).toList(), leaves.toArray());
    }

    /**
     * Splits the largest part again and again. A part that fits in one node is left whole while
     * others do not.
     */
    private List<Span> divide(Span whole, int depth) {
      List<Span> parts = new ArrayList<>();
      if (whole.count() <= WIDTH) {
        IntStream.range(whole.first, whole.end).forEach(i -> parts.add(range(i, i + 1)));
        return parts;
      }
      boolean bySah = depth < MAX_SAH_DEPTH;
      Comparator<Span> bySize =
          Comparator.<Span>comparingInt(span -> span.count() > WIDTH ? 2 : span.count() > 1 ? 1 : 0)
              .thenComparingDouble(span -> bySah ? area(span.box, 0) : span.count());
      parts.add(whole);
      while (parts.size() < WIDTH) {
        Span largest = Collections.max(parts, bySize);
        parts.remove(largest);
        int middle =
            bySah && largest.count() > 2 ? partition(largest) : largest.first + largest.count() / 2;
        parts.add(range(largest.first, middle));
        parts.add(range(middle, largest.end));
      }
      return parts;
    }

    /** Returns where the second part begins. */
    private int partition(Span span) {
      float[] centres = emptyBoxes(1);
      for (int i = span.first; i < span.end; i++) {
        for (int axis = 0; axis < 3; axis++) {
          float centre = centre(boxes, 6 * i, axis);
          centres[axis] = centre < centres[axis] ? centre : centres[axis];
          centres[axis + 3] = centre > centres[axis + 3] ? centre : centres[axis + 3];
        }
      }
      float least = Float.POSITIVE_INFINITY;
      int bestAxis = -1;
      int bestBin = 0;
      float widest = Math.max(extent(centres, 0), Math.max(extent(centres, 1), extent(centres, 2)));
      for (int axis = 0; axis < 3; axis++) {
        // Among many items, a much shorter axis does not win often enough to pay for its test.
        if (extent(centres, axis) > (span.count() > PARALLEL_ITEMS ? widest / 4 : 0)) {
          float[] costs = splitCosts(span, centres, axis);
          for (int bin = 1; bin < BINS; bin++) {
            if (costs[bin] < least) {
              least = costs[bin];
              bestAxis = axis;
              bestBin = bin;
            }
          }
        }
      }
      int middle = span.first;
      for (int i = span.first; bestAxis >= 0 && i < span.end; i++) {
        if (binOf(i, centres, bestAxis) < bestBin) {
          swap(i, middle++);
        }
      }
      return middle == span.first || middle == span.end ? span.first + span.count() / 2 : middle;
    }

    /** For each bin, the cost of a split before it. */
    private float[] splitCosts(Span span, float[] centres, int axis) {
      float[] bins = emptyBoxes(BINS + 2);
      int[] counts = new int[BINS];
      for (int i = span.first; i < span.end; i++) {
        int bin = binOf(i, centres, axis);
        counts[bin]++;
        grow(bins, 6 * bin, boxes, 6 * i);
      }
      float[] costs = new float[BINS];
      int before = 0;
      int after = 0;
      for (int bin = 1; bin < BINS; bin++) {
        before += counts[bin - 1];
        grow(bins, 6 * BINS, bins, 6 * (bin - 1));
        costs[bin] += before * area(bins, 6 * BINS);
        after += counts[BINS - bin];
        grow(bins, 6 * BINS + 6, bins, 6 * (BINS - bin));
        costs[BINS - bin] += after * area(bins, 6 * BINS + 6);
      }
      return costs;
    }

    private int binOf(int i, float[] centres, int axis) {
      return Math.min(
          (int) ((centre(boxes, 6 * i, axis) - centres[axis]) / extent(centres, axis) * BINS),
          BINS - 1);
    }

    private void swap(int a, int b) {
      int item = items[a];
      items[a] = items[b];
      items[b] = item;
      for (int i = 0; i < 6; i++) {
        float number = boxes[6 * a + i];
        boxes[6 * a + i] = boxes[6 * b + i];
        boxes[6 * b + i] = number;
      }
    }
  }

  /** Greedily, the part that lies farthest towards a free corner takes that corner's slot. */
  private static Span[] assignSlots(Span whole, List<Span> parts) {
    float[] scores = new float[WIDTH * parts.size()];
    for (int i = 0; i < scores.length; i++) {
      for (int axis = 0; axis < 3; axis++) {
        float offset = centre(parts.get(i / WIDTH).box, 0, axis) - centre(whole.box, 0, axis);
        scores[i] += (i >> axis & 1) == 0 ? -offset : offset;
      }
    }
    Span[] slots = new Span[WIDTH];
    for (int placed = 0; placed != (1 << parts.size()) - 1; ) {
      int best = -1;
      for (int i = 0; i < scores.length; i++) {
        boolean free = (placed >> (i / WIDTH) & 1) == 0 && slots[i % WIDTH] == null;
        best = free && (best < 0 || scores[i] > scores[best]) ? i : best;
      }
      slots[best % WIDTH] = parts.get(best / WIDTH);
      placed |= 1 << (best / WIDTH);
    }
    return slots;
  }

  /**
   * Rounds the children's boxes outwards to a grid of 255 steps. An empty slot gets an inverted
   * box.
   */
  private static int[] quantise(float[] box, Span[] slots) {
    int[] words = new int[NODE_WORDS];
    float size =
        Math.max(Math.max(extent(box, 0), extent(box, 1)), Math.max(extent(box, 2), 1e-20f));
    for (int axis = 0; axis < 3; axis++) {
      // The root of an empty tree has no box.
      float low = Float.isFinite(box[axis]) ? box[axis] : 0;
      float slack = SLACK * size + 2 * Math.ulp(Math.abs(low) + size);
      float corner = low - slack;
      int exponent = Math.getExponent((Math.max(extent(box, axis), 0) + 3 * slack) / 255) + 1;
      double perUnit = Math.scalb(1.0, -exponent);
      words[0] |= (exponent + Float.MAX_EXPONENT) << (8 * axis);
      words[3 + axis] = Float.floatToRawIntBits(corner);
      for (int slot = 0; slot < WIDTH; slot++) {
        Span span = slots[slot];
        double from =
            span == null ? 255 : Math.floor(((double) span.box[axis] - slack - corner) * perUnit);
        double to =
            span == null ? 0 : Math.ceil(((double) span.box[axis + 3] + slack - corner) * perUnit);
        int at = 6 + 4 * axis + slot / 4;
        words[at] |= Math.clamp((long) from, 0, 255) << (slot % 4 * 8);
        words[at + 2] |= Math.clamp((long) to, 0, 255) << (slot % 4 * 8);
      }
    }
    return words;
  }

  private static float[] emptyBoxes(int count) {
    float[] boxes = new float[6 * count];
    for (int i = 0; i < boxes.length; i++) {
      boxes[i] = i % 6 < 3 ? Float.POSITIVE_INFINITY : Float.NEGATIVE_INFINITY;
    }
    return boxes;
  }

  /** {@code Math.min} would take several times as long, for the sake of NaN and signed zeros. */
  private static void grow(float[] box, int at, float[] by, int from) {
    for (int i = 0; i < 3; i++) {
      if (by[from + i] < box[at + i]) {
        box[at + i] = by[from + i];
      }
      if (by[from + i + 3] > box[at + i + 3]) {
        box[at + i + 3] = by[from + i + 3];
      }
    }
  }

  private static float centre(float[] boxes, int at, int axis) {
    return (boxes[at + axis] + boxes[at + axis + 3]) / 2;
  }

  private static float extent(float[] box, int axis) {
    return box[axis + 3] - box[axis];
  }

  private static float area(float[] boxes, int at) {
    float x = boxes[at + 3] - boxes[at];
    float y = boxes[at + 4] - boxes[at + 1];
    float z = boxes[at + 5] - boxes[at + 2];
    return x * y + y * z + z * x;
  }
}
