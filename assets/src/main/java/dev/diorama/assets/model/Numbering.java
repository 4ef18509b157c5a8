package dev.diorama.assets.model;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import java.util.Arrays;
import java.util.BitSet;

/** An index remapping: new ids for some of the rows of one kind. */
public final class Numbering {
  private final int[] newIds;
  private final IntList oldIds = new IntList();
  private boolean moved;

  /**
   * Numbers the rows in {@code kept}. Those in {@code first} come first, at their place in that
   * list; a place whose row is not kept stays vacant. The others follow in their own order.
   */
  public Numbering(int size, BitSet kept, Ids first) {
    newIds = new int[size];
    Arrays.fill(newIds, -1);
    first.forEach(id -> assign(id >= 0 && kept.get(id) && newIds[id] < 0 ? id : -1));
    for (int id = kept.nextSetBit(0); id >= 0; id = kept.nextSetBit(id + 1)) {
      if (newIds[id] < 0) {
        assign(id);
      }
    }
  }

  private void assign(int id) {
    if (id >= 0) {
      newIds[id] = oldIds.size();
    }
    moved |= id != oldIds.size();
    oldIds.add(id);
  }

  boolean isIdentity() {
    return !moved && oldIds.size() == newIds.length;
  }

  /** How many new ids there are. */
  public int size() {
    return oldIds.size();
  }

  /** -1 for a row that is not kept or does not exist. */
  public int newId(int oldId) {
    return oldId < 0 || oldId >= newIds.length ? -1 : newIds[oldId];
  }

  /** -1 for a vacant place, and for a row that was added after these. */
  public int oldId(int newId) {
    return newId < oldIds.size() ? oldIds.get(newId) : -1;
  }

  /** The kept rows of a list, under their new ids. */
  public Ids apply(Ids ids) {
    return isIdentity() ? ids : Ids.of(ids.stream().map(this::newId).filter(id -> id >= 0));
  }

  /** The kept nodes under their new ids. A vacant place is an empty node. */
  public Nodes apply(Nodes nodes) {
    if (isIdentity()) {
      return nodes;
    }
    NodesEditor result = Nodes.EMPTY.edit();
    for (int node = 0; node < size(); node++) {
      int old = oldId(node);
      if (old < 0) {
        result.add();
      } else {
        result.addCopy(nodes, old);
        if (!nodes.children(old).isEmpty()) {
          result.setChildren(node, apply(nodes.children(old)));
        }
      }
    }
    return result.build();
  }
}
