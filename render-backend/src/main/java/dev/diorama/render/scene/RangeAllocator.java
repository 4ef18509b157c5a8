package dev.diorama.render.scene;

import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** A best-fit free-list allocator of ranges within a buffer. */
final class RangeAllocator {
  /** So many elements, from the first on. */
  record Range(int first, int count) {
    int end() {
      return first + count;
    }
  }

  private final TreeMap<Integer, Range> gapsByStart = new TreeMap<>();
  private final TreeSet<Range> gapsBySize =
      new TreeSet<>(Comparator.comparingInt(Range::count).thenComparingInt(Range::first));
  private int end;

  Range allocate(int count) {
    if (count == 0) {
      return new Range(0, 0);
    }
    Range gap = gapsBySize.ceiling(new Range(0, count));
    if (gap == null) {
      end = Math.addExact(end, count);
      return new Range(end - count, count);
    }
    removeGap(gap);
    if (gap.count() > count) {
      addGap(new Range(gap.first() + count, gap.count() - count));
    }
    return new Range(gap.first(), count);
  }

  void free(Range range) {
    if (range.count() == 0) {
      return;
    }
    int from = range.first();
    int to = range.end();
    Map.Entry<Integer, Range> before = gapsByStart.lowerEntry(from);
    if (before != null && before.getValue().end() == from) {
      from = removeGap(before.getValue()).first();
    }
    Range after = gapsByStart.get(to);
    if (after != null) {
      to = removeGap(after).end();
    }
    if (to == end) {
      end = from;
    } else {
      addGap(new Range(from, to - from));
    }
  }

  /** How many elements the buffer must hold. */
  int end() {
    return end;
  }

  private void addGap(Range gap) {
    gapsByStart.put(gap.first(), gap);
    gapsBySize.add(gap);
  }

  private Range removeGap(Range gap) {
    gapsByStart.remove(gap.first());
    gapsBySize.remove(gap);
    return gap;
  }
}
