package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.edit.Rename;
import dev.diorama.editor.ui.common.CommitField;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Desk;
import dev.diorama.editor.ui.common.Words;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** The active node's name. */
final class NameSection implements Section {
  private final FontIcon icon = new FontIcon();
  private final CommitField name;
  private final HBox row;
  private int node;

  NameSection(Desk desk) {
    name =
        new CommitField(
            "Name", typed -> desk.editor().apply(new Rename(node, typed)), desk.focusViewport());
    name.field().setId("name");
    row = Controls.row("name", icon, Controls.growing(name.field()));
  }

  @Override
  public Node node() {
    return row;
  }

  @Override
  public boolean show(Document document, int active) {
    node = active;
    icon.setIconCode(Controls.nodeIcon(document, node));
    name.show(Words.oneLine(document.nodes().name(node)));
    name.field().setPromptText(Words.nodeName(document, node));
    return true;
  }
}
