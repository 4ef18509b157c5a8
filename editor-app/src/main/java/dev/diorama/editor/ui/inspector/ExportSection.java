package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.edit.SetFlag;
import dev.diorama.editor.edit.SetInstancing;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Desk;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** Whether the node goes into exports, and whether what is under it is instanced there. */
final class ExportSection implements Section {
  private record Shown(Document document, int node) {
    boolean canBeListed() {
      return document.nodes().mesh(node) >= 0 || !document.children(node).isEmpty();
    }
  }

  private final Fields<Shown> fields;
  private final VBox box;

  ExportSection(Desk desk) {
    fields = new Fields<>(desk);
    Node omitted =
        fields.check(
            "Do not export",
            shown -> shown.document().is(Flag.NOT_EXPORTED, shown.node()),
            on -> SetFlag.omit(desk.editor().selection(), on));
    omitted.setId("do-not-export");
    Node instancing =
        fields.choice(
            "Instancing",
            List.of(SetInstancing.values()),
            List.of("As the export says", "Instanced", "Never instanced"),
            shown -> SetInstancing.of(shown.document(), shown.node()),
            choice -> choice);
    box =
        new VBox(
            Controls.line("Export", omitted),
            fields.when(Shown::canBeListed, Controls.line("Instances", instancing)));
  }

  @Override
  public Node node() {
    return box;
  }

  @Override
  public boolean show(Document document, int node) {
    fields.show(new Shown(document, node));
    return true;
  }
}
