package dev.diorama.editor.ui.tree;

import dev.diorama.editor.document.Selection;
import java.util.stream.IntStream;

/** The nodes that a list shows, from top to bottom. */
interface NodeRows {
  int size();

  int node(int row);

  int depth(int row);

  /** -1 if the node has no row. */
  int rowOf(int node);

  /** The selection that reaches from one row to another, which becomes the active one. */
  default Selection range(int from, int to) {
    return Selection.of(
            IntStream.rangeClosed(Math.min(from, to), Math.max(from, to)).map(this::node))
        .with(node(to));
  }
}
