package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.edit.SetFlag;
import dev.diorama.editor.edit.SetInstancing;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.VBox;

/** Whether the node goes into exports, and whether what is under it is instanced there. */
final class ExportSection implements Section {
  private record Shown(Document document, int node) {
    boolean canBeListed() {
      return document.nodes().mesh(node) >= 0 || !document.children(node).isEmpty();
    }
  }

  private final Fields<Shown> fields;
  private final Editor editor;
  private final CheckBox omitted;
  private final Mixed mixed = new Mixed();
  private final VBox box;

  ExportSection(WindowContext desk) {
    editor = desk.editor();
    fields = new Fields<>(desk);
    omitted =
        fields.check(
            "Do not export",
            shown -> shown.document().is(Flag.NOT_EXPORTED, shown.node()),
            on -> SetFlag.omit(editor.selection(), on));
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
    mixed.check(
        editor.selection(),
        each -> List.of(document.is(Flag.NOT_EXPORTED, each)),
        differing -> omitted.setIndeterminate(!differing.isEmpty()));
    return true;
  }
}
