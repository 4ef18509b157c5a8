package dev.diorama.editor.feature.hierarchy;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;

@Doc("Deletes nodes, and all that is under them.")
public record Delete(Targets nodes) implements Edit {
  @Override
  public void apply(Draft draft) {
    draft.before().subtrees(nodes.in(draft)).stream()
        .forEach(node -> draft.set(Flag.DELETED, node, true));
  }
}
