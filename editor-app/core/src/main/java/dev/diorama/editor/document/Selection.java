package dev.diorama.editor.document;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Nodes;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable set of nodes, of which one is active: the one that the inspector shows. */
public final class Selection {
  public static final Selection EMPTY = new Selection(new BitSet(), -1);

  private final BitSet nodes;
  private final int size;
  private final int active;

  private Selection(BitSet nodes, int active) {
    this(nodes, nodes.cardinality(), active);
  }

  private Selection(BitSet nodes, int size, int active) {
    this.nodes = nodes;
    this.size = size;
    this.active = active >= 0 && nodes.get(active) ? active : nodes.length() - 1;
  }

  public static Selection of(int node) {
    return EMPTY.with(node);
  }

  public static Selection of(BitSet nodes) {
    return new Selection((BitSet) nodes.clone(), -1);
  }

  public static Selection of(Ids nodes) {
    return nodes.size() == 1 ? of(nodes.get(0)) : of(nodes.stream());
  }

  public static Selection of(IntStream nodes) {
    BitSet set = new BitSet();
    nodes.forEach(set::set);
    return new Selection(set, -1);
  }

  /** Every node of the shown scene. */
  public static Selection all(Document document) {
    return new Selection(document.subtrees(document.roots()), -1);
  }

  public boolean contains(int node) {
    return nodes.get(node);
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public int size() {
    return size;
  }

  /** -1 if the selection is empty. */
  public int active() {
    return active;
  }

  public IntStream stream() {
    return nodes.stream();
  }

  /** A copy. */
  public BitSet toBitSet() {
    return (BitSet) nodes.clone();
  }

  /** This selection and the node, which becomes the active one. */
  public Selection with(int node) {
    if (contains(node)) {
      return new Selection(nodes, size, node);
    }
    BitSet more = toBitSet();
    more.set(node);
    return new Selection(more, size + 1, node);
  }

  public Selection without(int node) {
    BitSet fewer = toBitSet();
    fewer.clear(node);
    return new Selection(fewer, active);
  }

  /** This selection without the nodes that have been deleted; itself if there are none. */
  public Selection living(Document document) {
    BitSet deleted = new BitSet();
    for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
      if (document.isDeleted(node)) {
        deleted.set(node);
      }
    }
    return without(deleted);
  }

  /** Itself if it has none of them. */
  public Selection without(BitSet others) {
    if (!nodes.intersects(others)) {
      return this;
    }
    BitSet fewer = toBitSet();
    fewer.andNot(others);
    return new Selection(fewer, active);
  }

  /** The selected nodes that have no selected ancestor: what a move or a copy acts on. */
  public Ids tops(Nodes hierarchy) {
    return hierarchy.tops(nodes);
  }

  /** The selected nodes and everything under them: what is outlined, or textured. */
  public BitSet withDescendants(Document document) {
    return document.subtrees(Ids.of(nodes.stream()));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Selection that
        && active == that.active
        && size == that.size
        && nodes.equals(that.nodes);
  }

  @Override
  public int hashCode() {
    return nodes.hashCode();
  }

  @Override
  public String toString() {
    return nodes.toString();
  }
}
