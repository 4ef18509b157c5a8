package dev.diorama.editor.feature.hierarchy;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;
import java.util.BitSet;

@Doc("Deletes nodes, and all that is under them.")
public record Delete(Targets nodes) implements Edit {
  @Override
  public void apply(Draft draft) {
    BitSet deleted = draft.before().subtrees(nodes.in(draft));
    deleted.stream().forEach(node -> draft.set(Flag.DELETED, node, true));
    draft.select(draft.selection().without(deleted));
  }
}
