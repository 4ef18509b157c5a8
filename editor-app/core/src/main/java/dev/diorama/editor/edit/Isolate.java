package dev.diorama.editor.edit;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Selection;
import java.util.BitSet;

/** Sets aside all but the selection and what holds it; or, if anything is set aside, ends that. */
public record Isolate() implements Edit {
  @Override
  public String label() {
    return "Isolate";
  }

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Selection aside = SetFlag.having(document, Flag.SET_ASIDE);
    Selection selection = draft.selection();
    if (!aside.isEmpty() || selection.isEmpty()) {
      aside.stream().forEach(node -> draft.set(Flag.SET_ASIDE, node, false));
      return;
    }
    BitSet onTheWay = document.nodes().withAncestors(selection.toBitSet());
    document
        .nodes()
        .descend(
            document.roots(),
            node -> {
              draft.set(Flag.SET_ASIDE, node, !onTheWay.get(node) && document.isLive(node));
              return onTheWay.get(node) && !selection.contains(node);
            });
  }
}
