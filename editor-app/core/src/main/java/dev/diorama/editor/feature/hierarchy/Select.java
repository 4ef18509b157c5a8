package dev.diorama.editor.feature.hierarchy;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;

@Doc("Selects nodes. The last one is the active node.")
public record Select(Targets nodes) implements Edit {
  @Override
  public void apply(Draft draft) {
    draft.select(nodes.selectionIn(draft));
  }
}
