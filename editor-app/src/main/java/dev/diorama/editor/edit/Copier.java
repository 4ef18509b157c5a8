package dev.diorama.editor.edit;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;

/** Copies subtrees within a document: with their looks and origins, and under new names. */
public final class Copier {
  private final Draft draft;
  private final Document from;
  private final IntColumn.Editor copies = IntColumn.NONE.edit();

  /** {@code from} is the draft's document at a time when it had all that is to be copied. */
  public Copier(Draft draft, Document from) {
    this.draft = draft;
    this.from = from;
  }

  /** Returns the copy of {@code top}, which has no parent yet. */
  int copy(int top) {
    return copy(top, from.nodes().name(top));
  }

  /** The same, with the copy of {@code top} named after {@code name}. */
  public int copy(int top, String name) {
    Nodes nodes = from.nodes();
    int first = draft.nodes().size();
    if (nodes.children(top).isEmpty()) {
      copyRow(top, first, name);
      return first;
    }
    nodes.descend(
        Ids.of(top),
        node -> {
          // A deleted part is copied too: a skin may need it, and a reload must not bring it back.
          if (from.isDeleted(node) && from.placements().get(node) == node) {
            return false;
          }
          int copy = copyRow(node, first, node == top ? name : nodes.name(node));
          if (node != top) {
            draft.attach(copy, copies.get(nodes.parent(node)));
          }
          return true;
        });
    return first;
  }

  private int copyRow(int node, int first, String name) {
    int copy = draft.nodes().addCopy(from.nodes(), node);
    copies.set(node, copy);
    if (from.isDeleted(node)) {
      draft.addFlag(copy, Document.DELETED);
    } else {
      draft.nameUniquely(copy, name);
      draft.setLook(copy, from.look(node));
    }
    int original = from.originals().get(node);
    // A placement that is copied whole stays one; all else belongs to this copying.
    int placement = copies.get(from.placements().get(node));
    draft.setOrigin(copy, Math.max(placement, first), original < 0 ? node : original);
    return copy;
  }
}
