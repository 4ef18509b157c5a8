package dev.diorama.editor.spatial;

import dev.diorama.assets.animation.NodeVisibility;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Flag;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * World transforms, and whether each node is present, hidden or locked. It is hidden by a flag, by
 * the {@link Slice}, or by {@link NodeVisibility}. Only a parent's matrix is stored: a leaf's is
 * one multiplication away.
 *
 * @param nodes with {@code flags} and {@code roots}, what the others were worked out from
 * @param versions for each node, a number that is the same in two worlds only if its matrix is
 */
record WorldTransforms(
    Nodes nodes,
    IntColumn flags,
    Ids roots,
    double slice,
    Column<Matrix4x3dc> parents,
    IntColumn versions,
    IntColumn states) {
  static final WorldTransforms NONE =
      new WorldTransforms(
          Nodes.EMPTY,
          IntColumn.ZEROS,
          Ids.EMPTY,
          Double.POSITIVE_INFINITY,
          Column.empty(),
          IntColumn.ZEROS,
          IntColumn.ZEROS);

  private static final AtomicInteger VERSIONS = new AtomicInteger();

  private static final int ROOT = 1;
  private static final int PRESENT = 2;
  private static final int HIDDEN = 4;
  private static final int LOCKED = 8;

  /** By its own {@link NodeVisibility}. */
  private static final int INVISIBLE = 16;

  /** The bits that a node does not pass on to its children. */
  private static final int OWN = ROOT | INVISIBLE;

  /** Shares every chunk in which nothing moved. */
  WorldTransforms update(Nodes next, IntColumn nextFlags, Ids nextRoots, double nextSlice) {
    BitSet stale = nodes.moved(next);
    stale.set(0, nextSlice == slice ? 0 : next.size());
    flags.forEachChange(nextFlags, stale::set);
    if (Double.isFinite(nextSlice)) {
      IntConsumer check =
          node -> stale.set(node, stale.get(node) || isSliced(nodes, node) != isSliced(next, node));
      nodes.childLists().forEachChange(next.childLists(), check);
      nodes.meshes().forEachChange(next.meshes(), check);
    }
    IntColumn.Editor nextStates = states.edit();
    markInvisible(next, nextStates, stale);
    markRoots(nextRoots, nextStates, stale);
    for (int gone = next.size(); gone < nodes.size(); gone++) {
      nextStates.set(gone, 0);
      stale.clear(gone);
    }

    Column.Editor<Matrix4x3dc> nextParents = parents.edit();
    IntColumn.Editor nextVersions = versions.edit();
    int version = VERSIONS.incrementAndGet();
    next.descend(
        next.tops(stale),
        node -> {
          int parent = next.parent(node);
          int own = nextStates.get(node);
          int inherited = parent >= 0 ? nextStates.get(parent) : (own & ROOT) != 0 ? PRESENT : 0;
          int state = state(own, nextFlags.get(node), inherited);
          nextParents.set(node, null);
          if ((state & PRESENT) != 0) {
            nextVersions.set(node, version);
            if (parent >= 0 && nextParents.get(parent) == null) {
              nextParents.set(
                  parent,
                  matrix(next, parent, nextParents.get(next.parent(parent)), new Matrix4x3d()));
            }
            if (Double.isFinite(nextSlice)
                && isSliced(next, node)
                && matrix(next, node, nextParents.get(parent), new Matrix4x3d()).m31()
                    > nextSlice) {
              state |= HIDDEN;
            }
          }
          nextStates.set(node, state);
          return true;
        });
    return new WorldTransforms(
        next,
        nextFlags,
        nextRoots,
        nextSlice,
        nextParents.build(),
        nextVersions.build(),
        nextStates.build());
  }

  /** Whether the slice applies to it. A group's origin says nothing of where its children are. */
  private static boolean isSliced(Nodes nodes, int node) {
    return nodes.mesh(node) >= 0 || nodes.children(node).isEmpty();
  }

  Matrix4x3d matrix(int node, Matrix4x3d dest) {
    return node < 0 ? dest.identity() : matrix(nodes, node, parents.get(nodes.parent(node)), dest);
  }

  private static Matrix4x3d matrix(
      Nodes nodes, int node, @Nullable Matrix4x3dc parent, Matrix4x3d dest) {
    nodes.local(node, dest);
    return parent == null ? dest : parent.mul(dest, dest);
  }

  Vector3d origin(int node, Vector3d dest) {
    Matrix4x3dc parent = parents.get(nodes.parent(node));
    nodes.translation(node, dest);
    return parent == null ? dest : parent.transformPosition(dest);
  }

  /** A row's state, from its own flags and its parent's state. */
  private static int state(int own, int flags, int inherited) {
    int state = (own & OWN) | (inherited & ~OWN) | ((own & INVISIBLE) != 0 ? HIDDEN : 0);
    state |= Flag.HIDDEN.in(flags) || Flag.SET_ASIDE.in(flags) ? HIDDEN : 0;
    state |= Flag.LOCKED.in(flags) ? LOCKED : 0;
    return (state & PRESENT) == 0 || Flag.DELETED.in(flags) ? own & OWN : state;
  }

  private void markInvisible(Nodes next, IntColumn.Editor nextStates, BitSet stale) {
    nodes
        .rests()
        .forEachChange(
            next.rests(),
            rest -> !NodeVisibility.isVisible(rest),
            node -> {
              int state = nextStates.get(node);
              if (NodeVisibility.isVisible(next.rest(node)) != ((state & INVISIBLE) == 0)) {
                nextStates.set(node, state ^ INVISIBLE);
                stale.set(node);
              }
            });
  }

  /** Only a node that joins or leaves the roots goes stale, not all that share its chunk. */
  private void markRoots(Ids nextRoots, IntColumn.Editor next, BitSet stale) {
    BitSet listed = new BitSet();
    nextRoots.forEachApartFrom(
        roots,
        node -> {
          listed.set(node);
          if ((next.get(node) & ROOT) == 0) {
            next.set(node, next.get(node) | ROOT);
            stale.set(node);
          }
        });
    roots.forEachApartFrom(
        nextRoots,
        node -> {
          if (!listed.get(node)) {
            next.set(node, next.get(node) & ~ROOT);
            stale.set(node);
          }
        });
  }

  boolean isPresent(int node) {
    return (states.get(node) & PRESENT) != 0;
  }

  boolean isShown(int node) {
    return (states.get(node) & (PRESENT | HIDDEN)) == PRESENT;
  }

  boolean isLocked(int node) {
    return (states.get(node) & LOCKED) != 0;
  }
}
