package dev.diorama.editor.spatial;

import dev.diorama.assets.column.FloatColumn;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Flag;
import java.util.BitSet;
import org.joml.Matrix4x3f;

/**
 * What each node has from those above it: its matrix, and whether it is present, hidden or locked.
 *
 * @param nodes with {@code flags} and {@code roots}, what the other two were worked out from
 */
record Places(Nodes nodes, IntColumn flags, Ids roots, FloatColumn matrices, IntColumn states) {
  static final Places NONE =
      new Places(
          Nodes.EMPTY,
          IntColumn.ZEROS,
          Ids.EMPTY,
          FloatColumn.filledWith(new Matrix4x3f().get(new float[12])),
          IntColumn.ZEROS);

  private static final int ROOT = 1;
  private static final int PRESENT = 2;
  private static final int HIDDEN = 4;
  private static final int LOCKED = 8;

  /** Shares every chunk in which nothing moved. */
  Places update(Nodes next, IntColumn nextFlags, Ids nextRoots) {
    BitSet stale = nodes.moved(next);
    flags.forEachChange(nextFlags, stale::set);
    IntColumn.Editor nextStates = states.edit();
    markRoots(nextRoots, nextStates, stale);
    for (int gone = next.size(); gone < nodes.size(); gone++) {
      nextStates.set(gone, 0);
      stale.clear(gone);
    }

    FloatColumn.Editor nextMatrices = matrices.edit();
    Matrix4x3f parentMatrix = new Matrix4x3f();
    Matrix4x3f matrix = new Matrix4x3f();
    float[] row = new float[12];
    next.descend(
        next.tops(stale),
        node -> {
          int parent = next.parent(node);
          int own = nextStates.get(node);
          int inherited = parent >= 0 ? nextStates.get(parent) : (own & ROOT) != 0 ? PRESENT : 0;
          int state = state(own, nextFlags.get(node), inherited);
          nextStates.set(node, state);
          if ((state & PRESENT) != 0) {
            next.local(node, matrix);
            if (parent >= 0) {
              parentMatrix
                  .set(nextMatrices.chunk(parent), matrices.offset(parent))
                  .mul(matrix, matrix);
            }
            nextMatrices.set(node, matrix.get(row), 0);
          }
          return true;
        });
    return new Places(next, nextFlags, nextRoots, nextMatrices.build(), nextStates.build());
  }

  /** A row's state, from its own flags and its parent's state. */
  private static int state(int own, int flags, int inherited) {
    int state = (own & ROOT) | (inherited & ~ROOT);
    state |= Flag.HIDDEN.in(flags) || Flag.SET_ASIDE.in(flags) ? HIDDEN : 0;
    state |= Flag.LOCKED.in(flags) ? LOCKED : 0;
    return (state & PRESENT) == 0 || Flag.DELETED.in(flags) ? own & ROOT : state;
  }

  /** Only a node that joins or leaves the roots goes stale, not all that share its chunk. */
  private void markRoots(Ids nextRoots, IntColumn.Editor next, BitSet stale) {
    BitSet changed = new BitSet();
    BitSet now = new BitSet();
    roots.forEachApartFrom(nextRoots, changed::set);
    nextRoots.forEachApartFrom(roots, now::set);
    changed.xor(now);
    changed.stream()
        .forEach(node -> next.set(node, (next.get(node) & ~ROOT) | (now.get(node) ? ROOT : 0)));
    stale.or(changed);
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
