package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Document;
import javafx.scene.Node;

/** A part of the inspector. It shows the active node, and its edits reach all that are selected. */
interface Section {
  Node node();

  /** Shows a live node, and says whether the section has anything to show for it. */
  boolean show(Document document, int node);
}
