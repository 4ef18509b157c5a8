package dev.diorama.editor.edit;

import dev.diorama.editor.document.Draft;

/** Gives a node exactly this name. */
public record Rename(int node, String name) implements Edit {
  @Override
  public String label() {
    return "Rename";
  }

  @Override
  public void apply(Draft draft) {
    if (!draft.before().nodes().name(node).equals(name)) {
      draft.rename(node, name);
    }
  }
}
