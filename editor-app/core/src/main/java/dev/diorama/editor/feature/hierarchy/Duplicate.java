package dev.diorama.editor.feature.hierarchy;

import dev.diorama.assets.column.IntList;
import dev.diorama.editor.document.Copier;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;

@Doc("Copies nodes in place, and selects the copies. Answers with their keys as `nodes`.")
public record Duplicate(Targets nodes) implements Edit {
  @Override
  public void apply(Draft draft) {
    Copier copier = new Copier(draft, draft.before());
    IntList copies = new IntList();
    nodes
        .topsIn(draft)
        .forEach(node -> {
          int copy = copier.copy(node);
          draft.attach(copy, draft.before().nodes().parent(node));
          copies.add(copy);
        });
    copier.relink();
    draft.made(copies.toIds());
  }
}
