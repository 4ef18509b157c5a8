package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.ui.commands.ArrangeCommands;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The model, prefab or scatter that the active node follows. */
final class OriginSection implements Section {
  private final Label source = Controls.label("", "muted");
  private final Label scattered = Controls.label("", "muted");
  private final Button replace;
  private final HBox prefab;
  private final HBox scatter;
  private final VBox box;
  private int scatterRoot;

  OriginSection(WindowContext desk, ArrangeCommands commands) {
    replace = Controls.plain(commands.replaceModel());
    prefab =
        Controls.row(
            "line", Controls.plain(commands.updatePrefab()), Controls.plain(commands.unpack()));
    Action settings = Action.of("Settings", () -> desk.editor().select(Selection.of(scatterRoot)));
    scatter = Controls.row("line", scattered, Controls.spacer(), Controls.plain(settings));
    box = new VBox(Controls.row("line", source, Controls.spacer(), replace), prefab, scatter);
  }

  @Override
  public Node node() {
    return box;
  }

  @Override
  public boolean show(Document document, int node) {
    int whole = document.whole(node);
    Optional<LibraryModel> model = document.library().modelAt(document.template(whole));
    model.ifPresent(of ->
        source.setText(
            (whole == node ? "Copy of " : "Part of ")
                + (of.isPrefab() ? "prefab " : "")
                + Formatting.oneLine(of.name())));
    Controls.setShown(prefab, model.filter(LibraryModel::isPrefab).isPresent());
    scatterRoot = document.nodes().parent(whole);
    Controls.setShown(scatter, document.scatters().isInstance(whole) && scatterRoot >= 0);
    scattered.setText(
        document.is(Flag.HAND_SET, whole)
            ? "Scattered, then changed by hand"
            : "Follows its scatter");
    return model.isPresent();
  }
}
