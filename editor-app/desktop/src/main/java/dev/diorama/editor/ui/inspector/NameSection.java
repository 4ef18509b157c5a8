package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.HierarchyFeature;
import dev.diorama.editor.ui.common.CommitField;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.NodeIcons;
import dev.diorama.editor.ui.common.WindowContext;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** The active node's name. */
final class NameSection implements Section {
  private final FontIcon icon = new FontIcon();
  private final CommitField name;
  private final HBox row;
  private int node;

  NameSection(WindowContext context) {
    name =
        new CommitField(
            "Name",
            typed ->
                context
                    .editor()
                    .apply("Rename", HierarchyFeature.NAME.set(Targets.of(node), typed)),
            context.focusViewport());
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
    icon.setIconCode(NodeIcons.of(document, node));
    name.show(Formatting.oneLine(document.nodes().name(node)));
    name.field().setPromptText(NodeNames.of(document, node));
    return true;
  }
}
