package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.ui.gameplay.GameplayForm;
import javafx.scene.Node;

/** Collision and properties. The library shows the same form for a model's defaults. */
record GameplaySection(GameplayForm form) implements Section {
  @Override
  public Node node() {
    return form.node();
  }

  @Override
  public boolean show(Document document, int node) {
    form.show(document);
    return true;
  }
}
