package dev.diorama.editor.edit;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;

/** Chooses whether exports instance the selected nodes, and what is under them. */
public enum SetInstancing implements Edit.OnSelection {
  AS_THE_EXPORT_SAYS,
  INSTANCED,
  NEVER;

  public static SetInstancing of(Document document, int node) {
    if (document.is(Flag.NEVER_INSTANCED, node)) {
      return NEVER;
    }
    return document.is(Flag.INSTANCED, node) ? INSTANCED : AS_THE_EXPORT_SAYS;
  }

  @Override
  public String label() {
    return "Set instancing";
  }

  @Override
  public void apply(Draft draft) {
    draft.selection().stream()
        .forEach(node -> {
          draft.set(Flag.INSTANCED, node, this == INSTANCED);
          draft.set(Flag.NEVER_INSTANCED, node, this == NEVER);
        });
  }
}
