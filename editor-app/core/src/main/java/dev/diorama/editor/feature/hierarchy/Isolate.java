package dev.diorama.editor.feature.hierarchy;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;
import java.util.BitSet;

@Doc("Hides all but these nodes for the time being. If an isolation is on, it ends that instead.")
public record Isolate(Targets nodes) implements Edit {

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Selection aside = document.having(Flag.SET_ASIDE);
    Selection selection = nodes.selectionIn(draft);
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
