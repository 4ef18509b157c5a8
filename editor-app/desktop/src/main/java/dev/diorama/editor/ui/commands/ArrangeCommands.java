package dev.diorama.editor.ui.commands;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.edit.Align;
import dev.diorama.editor.edit.Distribute;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.Group;
import dev.diorama.editor.edit.KeepTextureSize;
import dev.diorama.editor.edit.MakePrefab;
import dev.diorama.editor.edit.Reparent;
import dev.diorama.editor.edit.ReplaceModel;
import dev.diorama.editor.edit.SetLook;
import dev.diorama.editor.edit.Ungroup;
import dev.diorama.editor.edit.Unpack;
import dev.diorama.editor.edit.UpdatePrefab;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.library.LibraryPanel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** Grouping, lining up, prefabs, and what else is done to the selection as a whole. */
public record ArrangeCommands(WindowContext desk, LibraryPanel library) {
  private static final List<String> AXES = List.of("X", "Y", "Z");

  public List<Action> grouping() {
    return List.of(
        edit("Group", Group::new).withKeys("Shortcut+G"),
        edit("Ungroup", Ungroup::new).withKeys("Shortcut+Shift+G"));
  }

  /** What dragging in the tree does, for the keyboard. */
  public List<Action> parenting() {
    Editor editor = desk.editor();
    return List.of(
        Action.of("Put under the active node", this::putUnderActive)
            .withKeys("Shortcut+P")
            .when(editor.selectionProperty().map(nodes -> nodes.size() > 1)),
        edit("Take out of its parent", world -> new Reparent(world, grandparent(), -1))
            .withKeys("Alt+P"));
  }

  public List<Action> aligning() {
    List<Action> actions = new ArrayList<>();
    for (int axis = 0; axis < AXES.size(); axis++) {
      int along = axis;
      for (Align.Side side : Align.Side.values()) {
        String part =
            switch (side) {
              case LOW -> "lowest";
              case MIDDLE -> "middle";
              case HIGH -> "highest";
            };
        actions.add(
            edit(
                "Align to the %s %s".formatted(part, AXES.get(axis)),
                world -> new Align(world, along, side)));
      }
    }
    return several(actions);
  }

  public List<Action> distributing() {
    return several(
        AXES.stream()
            .map(axis ->
                edit(
                    "Distribute along " + axis, world -> new Distribute(world, AXES.indexOf(axis))))
            .toList());
  }

  public List<Action> models() {
    return List.of(
        replaceModel(),
        edit(
            "Keep texture size",
            world ->
                new KeepTextureSize(world, desk.editor().bench().dressed(), SetLook.EVERY_SLOT)));
  }

  public Action replaceModel() {
    return Action.of(
            "Replace model…",
            () -> library.chooseModel(model -> desk.editor().apply(new ReplaceModel(model))))
        .withKeys("Shortcut+R")
        .when(desk.editor().hasSelection());
  }

  public List<Action> prefabs() {
    return List.of(
        Action.of("Make prefab…", this::askPrefabName)
            .withKeys("Shortcut+Shift+P")
            .when(desk.editor().hasSelection()),
        updatePrefab(),
        unpack());
  }

  public Action updatePrefab() {
    Editor editor = desk.editor();
    return Action.of(
            "Update prefab",
            () -> {
              editor.apply(new UpdatePrefab(editor.document().whole(editor.selection().active())));
              desk.notices()
                  .tell("The prefab is now like this copy, and its other copies have followed.");
            })
        .withKeys("Shortcut+U")
        .when(
            editor
                .stateProperty()
                .map(state ->
                    isPrefab(
                        state.document(), state.document().whole(state.selection().active()))));
  }

  public Action unpack() {
    return edit("Unpack", _ -> new Unpack())
        .when(
            desk.editor()
                .stateProperty()
                .map(state ->
                    isPrefab(state.document(), state.selection().active())
                        || state.document().scatters().recipes().get(state.selection().active())
                            != null));
  }

  private static boolean isPrefab(Document document, int node) {
    return node >= 0 && document.prefabs().placement(node) == node;
  }

  private void askPrefabName() {
    TextField name = Controls.growing(new TextField("prefab"));
    name.setAccessibleText("Name");
    name.selectAll();
    desk.sheets()
        .show(
            "Make a prefab",
            Controls.styled(
                new VBox(
                    Controls.line("Name", name),
                    Controls.paragraph(
                        "It goes in the library. To change it, edit any copy and choose Update prefab.",
                        "muted")),
                "form"),
            new Sheets.Choice(
                "Make",
                () -> makePrefab(name.getText().isBlank() ? "prefab" : name.getText().strip())),
            Sheets.Choice.CANCEL);
  }

  private void makePrefab(String name) {
    desk.editor().apply(new MakePrefab(desk.editor().bench().world(), name));
    library.pointAtModel(desk.editor().document().library().models().getLast().id());
  }

  private void putUnderActive() {
    Editor editor = desk.editor();
    int parent = editor.selection().active();
    editor.select(editor.selection().without(parent));
    editor.apply(new Reparent(editor.bench().world(), parent, -1));
  }

  private int grandparent() {
    var nodes = desk.editor().document().nodes();
    return nodes.parent(nodes.parent(desk.editor().selection().active()));
  }

  private List<Action> several(List<Action> actions) {
    return actions.stream()
        .map(
            action -> action.when(desk.editor().selectionProperty().map(nodes -> nodes.size() > 1)))
        .toList();
  }

  private Action edit(String title, Function<World, Edit> edit) {
    Editor editor = desk.editor();
    return Action.of(title, () -> editor.apply(edit.apply(editor.bench().world())))
        .when(editor.hasSelection());
  }
}
