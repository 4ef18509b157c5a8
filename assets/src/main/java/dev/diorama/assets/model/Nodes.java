package dev.diorama.assets.model;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.DoubleColumn;
import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.column.TextColumn;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.joml.Matrix3dc;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * All of a model's nodes, as columns. A node's id is its row, and -1 stands for none.
 *
 * @param bases where rotation and scale cannot express a node's matrix, its upper 3x3; they then
 *     hold the nearest that they can
 * @param rests the rare members, as JSON: camera, skin, weights, extras and extensions
 */
public record Nodes(
    int size,
    IntColumn parents,
    Column<Ids> childLists,
    TextColumn names,
    DoubleColumn translations,
    DoubleColumn rotations,
    DoubleColumn scales,
    Column<Matrix3dc> bases,
    IntColumn meshes,
    Column<JsonObject> rests) {
  public static final int MAX_SIZE = 1 << 25;

  public static final Nodes EMPTY =
      new Nodes(
          0,
          IntColumn.NONE,
          Column.empty(),
          TextColumn.EMPTY,
          DoubleColumn.filledWith(0, 0, 0),
          DoubleColumn.filledWith(0, 0, 0, 1),
          DoubleColumn.filledWith(1, 1, 1),
          Column.empty(),
          IntColumn.NONE,
          Column.empty());

  /** Refuses a number of nodes that is past the limit. */
  public static void checkSize(long size) {
    if (size > MAX_SIZE) {
      throw new Refusal("The scene would have more than %,d nodes, the limit.".formatted(MAX_SIZE));
    }
  }

  public int parent(int node) {
    return parents.get(node);
  }

  public Ids children(int node) {
    return Objects.requireNonNullElse(childLists.get(node), Ids.EMPTY);
  }

  /** Empty if the node has none. */
  public String name(int node) {
    return Objects.requireNonNullElse(names.get(node), "");
  }

  public int mesh(int node) {
    return meshes.get(node);
  }

  public JsonObject rest(int node) {
    return Objects.requireNonNullElse(rests.get(node), JsonObject.EMPTY);
  }

  /** Visits the nodes that have rare members, passing over most of those that share another's. */
  public void forEachDistinctRest(IntConsumer action) {
    int[] current = {0};
    Consumer<JsonObject> visiting = IdentityMemo.visiting(_ -> action.accept(current[0]));
    rests.forEachRow(node -> {
      current[0] = node;
      visiting.accept(rest(node));
    });
  }

  /** The id that the node's {@code camera} or {@code skin} member holds, or -1. */
  public int link(int node, String member) {
    return JsonCursor.of(member, rest(node).get(member)).natural(-1);
  }

  public Vector3d translation(int node, Vector3d dest) {
    return vector(translations, node, dest);
  }

  public Vector3d scale(int node, Vector3d dest) {
    return vector(scales, node, dest);
  }

  private static Vector3d vector(DoubleColumn column, int node, Vector3d dest) {
    double[] chunk = column.chunk(node);
    int at = column.offset(node);
    return dest.set(chunk[at], chunk[at + 1], chunk[at + 2]);
  }

  public Quaterniond rotation(int node, Quaterniond dest) {
    double[] chunk = rotations.chunk(node);
    int at = rotations.offset(node);
    return dest.set(chunk[at], chunk[at + 1], chunk[at + 2], chunk[at + 3]);
  }

  /** The node's transform relative to its parent. */
  public Matrix4x3d local(int node, Matrix4x3d dest) {
    double[] t = translations.chunk(node);
    int i = translations.offset(node);
    Matrix3dc basis = bases.get(node);
    if (basis != null) {
      return dest.set(basis).setTranslation(t[i], t[i + 1], t[i + 2]);
    }
    double[] r = rotations.chunk(node);
    int j = rotations.offset(node);
    double[] s = scales.chunk(node);
    return dest.translationRotateScale(
        t[i], t[i + 1], t[i + 2], r[j], r[j + 1], r[j + 2], r[j + 3], s[i], s[i + 1], s[i + 2]);
  }

  public boolean sameTransform(int node, int other) {
    return translations.same(node, translations, other)
        && rotations.same(node, rotations, other)
        && scales.same(node, scales, other)
        && Objects.equals(bases.get(node), bases.get(other));
  }

  public boolean hasTransform(int node) {
    return !translations.isDefault(node)
        || !rotations.isDefault(node)
        || !scales.isDefault(node)
        || bases.get(node) != null;
  }

  /**
   * Visits the roots and their descendants, parents first and in the tree's order, to any depth. It
   * goes below a node only if {@code enter} returns true for it.
   */
  public void descend(Ids roots, IntPredicate enter) {
    // The sibling lists that have been interrupted, and where each goes on.
    List<Ids> lists = new ArrayList<>(List.of(roots));
    IntList places = new IntList();
    places.add(0);
    while (!lists.isEmpty()) {
      Ids siblings = lists.removeLast();
      int at = visitUpToParent(siblings, places.removeLast(), enter);
      if (at + 1 < siblings.size()) {
        lists.add(siblings);
        places.add(at + 1);
      }
      if (at < siblings.size()) {
        lists.add(children(siblings.get(at)));
        places.add(0);
      }
    }
  }

  /**
   * The same, but for the nodes in {@code seen}, to which it adds the others. So it visits a node
   * once, even where trees overlap or parents form a loop.
   */
  public void descendUnseen(Ids roots, BitSet seen, IntPredicate enter) {
    descend(
        roots,
        node -> {
          boolean isUnseen = !seen.get(node);
          seen.set(node);
          return isUnseen && enter.test(node);
        });
  }

  /** Returns the place of the first that has children and is entered, or the list's size. */
  private int visitUpToParent(Ids siblings, int first, IntPredicate enter) {
    int at = first;
    while (at < siblings.size()
        && !(enter.test(siblings.get(at)) && childLists.get(siblings.get(at)) != null)) {
      at++;
    }
    return at;
  }

  /** The nodes whose parents lead up to a root. In a sound hierarchy those are all. */
  public BitSet outsideLoops() {
    BitSet rooted = new BitSet();
    rooted.set(0, size);
    // Only a node with children can be part of a loop, so the leaves need no visit.
    // By node, where the walk upwards that first met it began.
    IntColumn.Editor walks = IntColumn.NONE.edit();
    childLists.forEachRow(start -> {
      int end = start;
      for (; end >= 0 && walks.get(end) < 0; end = parent(end)) {
        walks.set(end, start);
      }
      if (end >= 0 && (walks.get(end) == start || !rooted.get(end))) {
        for (int node = start; walks.get(node) == start; node = parent(node)) {
          // No walk begins there, and this loop now stops at it.
          walks.set(node, Integer.MAX_VALUE);
          rooted.clear(node);
          children(node).forEach(rooted::clear);
        }
      }
    });
    return rooted;
  }

  /** Whether the node is {@code ancestor}, or lies under it. */
  public boolean isWithin(int node, int ancestor) {
    int above = node;
    while (above >= 0 && above != ancestor) {
      above = parent(above);
    }
    return above >= 0;
  }

  /** These nodes and all that lie above them. */
  public BitSet withAncestors(BitSet nodes) {
    BitSet all = new BitSet();
    for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
      for (int above = node; above >= 0 && !all.get(above); above = parent(above)) {
        all.set(above);
      }
    }
    return all;
  }

  /** The rows that are new in {@code other}, or whose parent or transform differs there. */
  public BitSet moved(Nodes other) {
    BitSet changed = new BitSet();
    int common = Math.min(size, other.size);
    changed.set(common, other.size);
    parents.forEachChange(other.parents, common, changed::set);
    translations.forEachChange(other.translations, common, changed::set);
    rotations.forEachChange(other.rotations, common, changed::set);
    scales.forEachChange(other.scales, common, changed::set);
    bases.forEachChange(other.bases, common, changed::set);
    return changed;
  }

  /** Those of these nodes that have no ancestor among them, in the order of their ids. */
  public Ids tops(BitSet nodes) {
    // What a walk upwards has learnt of the nodes on its way, so that none is passed twice.
    BitSet covered = new BitSet();
    BitSet free = new BitSet();
    IntList tops = new IntList();
    for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
      int known = parent(node);
      if (known >= 0 && nodes.get(known)) {
        continue;
      }
      while (known >= 0 && !nodes.get(known) && !covered.get(known) && !free.get(known)) {
        known = parent(known);
      }
      boolean top = known < 0 || free.get(known);
      for (int above = parent(node); above != known; above = parent(above)) {
        (top ? free : covered).set(above);
      }
      if (top) {
        tops.add(node);
      }
    }
    return tops.toIds();
  }

  public NodesEditor edit() {
    return new NodesEditor(this);
  }
}
