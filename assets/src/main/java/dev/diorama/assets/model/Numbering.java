package dev.diorama.assets.model;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.Runs;
import java.util.Arrays;
import java.util.BitSet;

/** An index remapping: new ids for some of the rows of one kind. */
public final class Numbering {
  private final int[] newIds;
  private final int[] oldIds;
  private final Runs runs;

  /**
   * Numbers the rows in {@code kept}. Those in {@code first} come first, at their place in that
   * list; a place whose row is not kept stays vacant. The others follow in their own order.
   */
  public Numbering(int size, BitSet kept, Ids first) {
    newIds = new int[size];
    Arrays.fill(newIds, -1);
    BitSet left = (BitSet) kept.clone();
    int[] listed = first.toArray();
    for (int at = 0; at < listed.length; at++) {
      if (listed[at] >= 0 && left.get(listed[at])) {
        left.clear(listed[at]);
      } else {
        listed[at] = -1;
      }
    }
    oldIds = Arrays.copyOf(listed, listed.length + left.cardinality());
    for (int from = left.nextSetBit(0), at = listed.length; from >= 0; ) {
      int to = left.nextClearBit(from);
      countUp(oldIds, at, from, to - from);
      at += to - from;
      from = left.nextSetBit(to);
    }
    runs = Runs.fromSources(oldIds, 0);
    runs.forEach((id, old, count) -> countUp(newIds, old, id, count));
  }

  private static void countUp(int[] ids, int at, int first, int count) {
    for (int i = 0; i < count; i++) {
      ids[at + i] = first + i;
    }
  }

  boolean isIdentity() {
    return oldIds.length == newIds.length && runs.isIdentity(newIds.length);
  }

  /** From the old ids to the new. */
  public Runs runs() {
    return runs;
  }

  /** How many new ids there are. */
  public int size() {
    return oldIds.length;
  }

  /** -1 for a row that is not kept or does not exist. */
  public int newId(int oldId) {
    return oldId < 0 || oldId >= newIds.length ? -1 : newIds[oldId];
  }

  /** -1 for a vacant place, and for a row that was added after these. */
  public int oldId(int newId) {
    return newId < oldIds.length ? oldIds[newId] : -1;
  }

  /** The kept rows of a list, under their new ids. */
  public Ids apply(Ids ids) {
    return isIdentity() ? ids : ids.mapped(this::newId);
  }

  /** The kept nodes under their new ids. A vacant place is an empty node. */
  public Nodes apply(Nodes nodes) {
    if (isIdentity()) {
      return nodes;
    }
    NodesEditor result = Nodes.EMPTY.edit();
    result.add(size());
    runs.forEach((node, old, count) -> result.copy(node, nodes, old, count));
    result.copyChildren(nodes, runs, this::apply);
    return result.build();
  }
}
