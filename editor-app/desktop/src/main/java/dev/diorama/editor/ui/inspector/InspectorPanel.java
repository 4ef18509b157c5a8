package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.State;
import dev.diorama.editor.ui.commands.ArrangeCommands;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.gameplay.GameplayForm;
import dev.diorama.editor.ui.library.LibraryPanel;
import dev.diorama.editor.ui.library.TexturePreviews;
import java.util.List;
import java.util.Locale;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The sections while something is selected, and otherwise the environment. */
public final class InspectorPanel {
  private final List<Section> sections;
  private final VBox body = new VBox();
  private final EnvironmentPanel environment;
  private final Label count = Controls.label("", "muted");
  private final VBox panel;

  public InspectorPanel(
      WindowContext desk, TexturePreviews previews, LibraryPanel library, Action importPanorama) {
    environment = new EnvironmentPanel(desk, importPanorama);
    ArrangeCommands commands = new ArrangeCommands(desk, library);
    sections =
        List.of(
            new NameSection(desk),
            new OriginSection(desk, commands),
            new TransformSection(desk),
            new LightSection(desk),
            new CameraSection(desk),
            new ScatterSection(desk, library, commands),
            new EmitterSection(desk, library::chooseTexture),
            new GameplaySection(new GameplayForm(desk)),
            new ExportSection(desk),
            new LookSection(desk, previews, library));
    sections.forEach(section -> body.getChildren().add(Controls.styled(section.node(), "section")));
    ScrollPane scroller = new ScrollPane(new VBox(body, environment.node()));
    scroller.setFitToWidth(true);
    scroller.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    HBox header =
        Controls.row(
            "panel-header", Controls.label("Inspector", "panel-title"), Controls.spacer(), count);
    panel =
        Controls.styled(new VBox(header, Controls.growing(scroller)), "panel", "inspector-panel");
    desk.editor().stateProperty().subscribe(this::show);
  }

  public Region node() {
    return panel;
  }

  private void show(State state) {
    Selection selection = state.selection();
    Controls.setShown(body, !selection.isEmpty());
    Controls.setShown(environment.node(), selection.isEmpty());
    count.setText(
        selection.size() > 1
            ? String.format(Locale.ROOT, "edits reach all %,d", selection.size())
            : "");
    if (selection.isEmpty()) {
      environment.show(state.document());
    } else {
      sections.forEach(section ->
          Controls.setShown(section.node(), section.show(state.document(), selection.active())));
    }
  }
}
