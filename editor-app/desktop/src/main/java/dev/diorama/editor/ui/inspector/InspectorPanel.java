package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.animation.EmitterPreset;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.State;
import dev.diorama.editor.feature.animation.ResetEmitter;
import dev.diorama.editor.feature.rooms.DressRooms;
import dev.diorama.editor.feature.rooms.KitPiece;
import dev.diorama.editor.feature.rooms.KitRole;
import dev.diorama.editor.ui.actions.ArrangeActions;
import dev.diorama.editor.ui.actions.BakeActions;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.SavedProperties;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.fields.FieldControls;
import dev.diorama.editor.ui.fields.FieldForm;
import dev.diorama.editor.ui.gameplay.GameplayForm;
import dev.diorama.editor.ui.library.LibraryPanel;
import dev.diorama.editor.ui.library.TextureThumbnails;
import dev.diorama.editor.value.ReferenceType;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The sections while something is selected, and otherwise the environment. */
public final class InspectorPanel {
  private final WindowContext context;
  private final LibraryPanel library;
  private final List<Section> sections;
  private final VBox body = new VBox();
  private final EnvironmentPanel environment;
  private final Label count = Controls.label("", "muted");
  private final VBox panel;

  /**
   * Some rows skip a drag's previews. Its commit does not change the state again, so they need an
   * update of their own then.
   */
  private boolean showsPreview;

  public InspectorPanel(
      WindowContext context,
      TextureThumbnails thumbnails,
      LibraryPanel library,
      Action importPanorama,
      BakeActions baking,
      Runnable frameSelection,
      SavedProperties saved) {
    this.context = context;
    this.library = library;
    environment = new EnvironmentPanel(context, library, importPanorama, baking, saved);
    ArrangeActions actions = new ArrangeActions(context, library);
    sections =
        List.of(
            new NameSection(context),
            new OriginSection(context, actions),
            new TransformSection(context, library),
            roomsSection(actions),
            fields("Light", "light."),
            fields("Camera", "camera.")
                .withLine(Controls.paragraph("Press 0 to look through it.", "muted")),
            new TerrainSection(context, library),
            fields("Curve", "curve.")
                .withLine(
                    Controls.paragraph("Press J to move, add and delete its points.", "muted")),
            fields("Road", "road."),
            fields("Lake", "lake."),
            fields("Decal", "decal."),
            new TextSection(context, library),
            new GallerySection(context, library),
            new ScatterSection(context, library, actions),
            new TableSection(context, library, actions),
            fields("Emitter", "emitter.").withInHeader(emitterPresets()),
            new GameplaySection(new GameplayForm(context)),
            new LookSection(context, thumbnails, library),
            fields("Baked light", "bake."),
            exportSection());
    sections.forEach(section -> Controls.styled(section.node(), "section"));
    sections.forEach(section -> Folding.install(section.node(), "folded.", saved));
    ScrollPane scroller =
        new ScrollPane(
            new VBox(new ConflictList(context, frameSelection).node(), body, environment.node()));
    scroller.setFitToWidth(true);
    scroller.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    HBox header =
        Controls.row(
            "panel-header", Controls.label("Inspector", "panel-title"), Controls.spacer(), count);
    panel =
        Controls.styled(new VBox(header, Controls.growing(scroller)), "panel", "inspector-panel");
    context.editor().stateProperty().subscribe(this::show);
    context
        .editor()
        .committedProperty()
        .subscribe(() -> {
          if (showsPreview) {
            show(context.editor().history().state());
          }
        });
  }

  public Region node() {
    return panel;
  }

  private FieldSection fields(String title, String... names) {
    return new FieldSection(title, new FieldForm(context, library, names));
  }

  private Section roomsSection(ArrangeActions actions) {
    FieldForm form = new FieldForm(context, library, "rooms.");
    Stream.of(KitRole.values())
        .forEach(role ->
            form.<List<KitPiece>>row("rooms." + role.word())
                .tall()
                .withControl(binding -> new KitPieces(binding, library).node()));
    Editor editor = context.editor();
    Action kit =
        Action.of(
            "Choose a kit…",
            () ->
                library.choose(
                    ReferenceType.MODEL,
                    model -> editor.apply(new DressRooms(editor.selection().active(), model))));
    return new FieldSection("Rooms", form)
        .withLine(
            Controls.row("line", Controls.formButton(kit), Controls.formButton(actions.unpack())));
  }

  private Node emitterPresets() {
    return new MenuButton(
        "Preset",
        null,
        Stream.of(EmitterPreset.values())
            .map(preset ->
                Action.of(
                        preset.title(),
                        () ->
                            context
                                .editor()
                                .apply(new ResetEmitter(context.editor().targets(), preset)))
                    .menuItem())
            .toArray(MenuItem[]::new));
  }

  private Section exportSection() {
    FieldForm form = new FieldForm(context, library, "exported", "visible", "instancing");
    form.<Boolean>row("exported")
        .withCaption("Do not export")
        .withControl(binding -> FieldControls.checkBox(binding, false));
    form.row("instancing")
        .onlyIf((document, node) ->
            document.nodes().mesh(node) >= 0 || !document.children(node).isEmpty());
    return new FieldSection("Export", form);
  }

  private void show(State state) {
    Selection selection = state.selection();
    showsPreview = !state.document().equals(context.editor().history().committed());
    Controls.setShown(body, !selection.isEmpty());
    Controls.setShown(environment.node(), selection.isEmpty());
    count.setText(
        selection.size() > 1
            ? String.format(Locale.ROOT, "edits apply to all %,d", selection.size())
            : "");
    if (selection.isEmpty()) {
      environment.show(state.document());
    } else {
      showSections(state.document(), selection.active());
    }
    if (panel.isFocusWithin() && isHidden(panel.getScene().getFocusOwner())) {
      // JavaFX would pass the focus on to the next field, and a tool's key would be typed there.
      Platform.runLater(context.focusViewport());
    }
  }

  /** A section joins the panel when it is first shown, since JavaFX styles hidden controls too. */
  private void showSections(Document document, int node) {
    int index = 0;
    for (Section section : sections) {
      boolean isShown = section.show(document, node);
      Controls.setShown(section.node(), isShown);
      if (isShown && section.node().getParent() == null) {
        body.getChildren().add(index, section.node());
      }
      index += section.node().getParent() == null ? 0 : 1;
    }
  }

  private static boolean isHidden(Node node) {
    return !Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible);
  }
}
