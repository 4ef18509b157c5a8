package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.ui.common.LatestTask;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Finds which of a section's values are not the same on all the selected nodes. */
final class Mixed {
  /** Up to this many nodes are compared at once, and more in the background. */
  private static final int FEW = 500;

  private final LatestTask comparing = new LatestTask();
  private int turn;

  /**
   * Compares.
   *
   * @param values a node's values, or none if it does not count. Any thread may call it.
   * @param then hears the indices of those that differ
   */
  void check(Selection nodes, IntFunction<List<?>> values, Consumer<BitSet> then) {
    int mine = ++turn;
    if (nodes.size() <= FEW) {
      then.accept(differing(nodes, values));
    } else {
      comparing.run(
          () -> differing(nodes, values),
          found -> {
            if (mine == turn) {
              then.accept(found);
            }
          });
    }
  }

  private static BitSet differing(Selection nodes, IntFunction<List<?>> values) {
    BitSet found = new BitSet();
    List<?> first = List.of();
    for (Iterator<Integer> each = nodes.stream().iterator(); each.hasNext(); ) {
      List<?> own = values.apply(each.next());
      first = first.isEmpty() ? own : first;
      for (int i = 0; i < own.size(); i++) {
        found.set(i, found.get(i) || !own.get(i).equals(first.get(i)));
      }
    }
    return found;
  }
}
