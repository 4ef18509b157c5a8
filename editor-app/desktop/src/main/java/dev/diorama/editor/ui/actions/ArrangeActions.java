package dev.diorama.editor.ui.actions;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.ActiveGroup;
import dev.diorama.editor.feature.hierarchy.Group;
import dev.diorama.editor.feature.hierarchy.Reparent;
import dev.diorama.editor.feature.hierarchy.Ungroup;
import dev.diorama.editor.feature.hierarchy.Unpack;
import dev.diorama.editor.feature.library.ReplaceModel;
import dev.diorama.editor.feature.material.KeepTextureSize;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.prefab.MakePrefab;
import dev.diorama.editor.feature.prefab.SetPivot;
import dev.diorama.editor.feature.prefab.UpdatePrefab;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.transform.Align;
import dev.diorama.editor.feature.transform.Distribute;
import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.library.LibraryPanel;
import dev.diorama.editor.value.ReferenceType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.TextField;
import org.joml.Vector3d;

/** Grouping, lining up, prefabs, and what else is done to the selection as a whole. */
public record ArrangeActions(WindowContext context, LibraryPanel library) {

  public List<Action> grouping() {
    return List.of(
        edit("Group", nodes -> new Group(nodes, "")).withKeys("Shortcut+G"),
        edit("Ungroup", Ungroup::new).withKeys("Shortcut+Shift+G"),
        activeGroup());
  }

  private Action activeGroup() {
    Editor editor = context.editor();
    ObservableValue<Boolean> isActive =
        editor
            .stateProperty()
            .map(state ->
                !state.selection().isEmpty()
                    && state.selection().active() == ActiveGroup.of(state.document()));
    return Action.of(
            "Put new things in this group",
            () ->
                editor.apply(
                    new ActiveGroup(isActive.getValue() ? -1 : editor.selection().active())))
        .checkedWhen(isActive)
        .withKeys("Shortcut+Alt+G");
  }

  /** What dragging in the tree does, for the keyboard. */
  public List<Action> parenting() {
    return List.of(
        Action.of("Put under the active node", this::putUnderActive)
            .withKeys("Shortcut+P")
            .enabledWhen(hasSeveralSelected()),
        edit("Take out of its parent", nodes -> new Reparent(nodes, grandparent(), -1))
            .withKeys("Alt+P"));
  }

  public List<Action> aligning() {
    List<Action> actions = new ArrayList<>();
    for (Axis axis : Axis.values()) {
      for (Align.Side side : Align.Side.values()) {
        String where =
            switch (side) {
              case LOW -> "lowest";
              case MIDDLE -> "middle";
              case HIGH -> "highest";
            };
        actions.add(
            edit("Align to the %s %s".formatted(where, axis), nodes -> new Align(nodes, axis, side))
                .enabledWhen(hasSeveralSelected()));
      }
    }
    return actions;
  }

  public List<Action> distributing() {
    return Stream.of(Axis.values())
        .map(axis ->
            edit("Distribute along " + axis, nodes -> new Distribute(nodes, axis))
                .enabledWhen(hasSeveralSelected()))
        .toList();
  }

  public List<Action> models() {
    return List.of(
        replaceModel(),
        edit("Keep texture size", nodes -> new KeepTextureSize(nodes, LookFields.ALL.slot())));
  }

  public Action replaceModel() {
    return Action.of(
            "Replace model…",
            () ->
                library.choose(
                    ReferenceType.MODEL,
                    model ->
                        context
                            .editor()
                            .apply(new ReplaceModel(context.editor().targets(), model))))
        .withKeys("Shortcut+R")
        .enabledWhen(context.editor().hasSelection());
  }

  public List<Action> prefabs() {
    return List.of(
        Action.of("Make prefab…", this::askPrefabName)
            .withKeys("Shortcut+Shift+P")
            .enabledWhen(context.editor().hasSelection()),
        updatePrefab(),
        pivotAtBase(),
        pivotAtPart(),
        unpack());
  }

  private Action pivotAtBase() {
    Editor editor = context.editor();
    return Action.of(
            "Put the prefab's pivot at its base",
            () -> editor.apply(new SetPivot(editor.selection().active(), null)))
        .enabledWhen(updatePrefab().enabled());
  }

  private Action pivotAtPart() {
    Editor editor = context.editor();
    return Action.of(
            "Put the prefab's pivot at another node…",
            () -> {
              int placement = editor.selection().active();
              context.pickNode(
                  "Click the node or the marker whose origin is to be the pivot.",
                  node ->
                      editor.apply(
                          new SetPivot(
                              placement, editor.session().world().origin(node, new Vector3d()))));
            })
        .enabledWhen(updatePrefab().enabled());
  }

  public Action updatePrefab() {
    Editor editor = context.editor();
    return Action.of(
            "Update prefab",
            () -> {
              editor.apply(new UpdatePrefab(editor.document().whole(editor.selection().active())));
              context.notices().tell("Updated the prefab and its other copies.");
            })
        .withKeys("Shortcut+U")
        .enabledWhen(
            editor
                .stateProperty()
                .map(state ->
                    isPrefab(
                        state.document(), state.document().whole(state.selection().active()))));
  }

  public Action unpack() {
    return edit("Unpack", Unpack::new)
        .enabledWhen(
            context
                .editor()
                .stateProperty()
                .map(state ->
                    isPrefab(state.document(), state.selection().active())
                        || Recipes.RESULTS.get(state.document(), state.selection().active())
                            != null));
  }

  private static boolean isPrefab(Document document, int node) {
    return node >= 0 && document.prefabs().placement(node) == node;
  }

  private void askPrefabName() {
    TextField name = Controls.growing(new TextField("prefab"));
    name.setAccessibleText("Name");
    name.selectAll();
    context
        .sheets()
        .show(
            "Make a prefab",
            Controls.form(
                Controls.line("Name", name),
                Controls.paragraph(
                    "It goes in the library. To change it, edit any copy and choose Update prefab.",
                    "muted")),
            new Sheets.Choice(
                "Make",
                () -> makePrefab(name.getText().isBlank() ? "prefab" : name.getText().strip())),
            Sheets.Choice.CANCEL);
  }

  private void makePrefab(String name) {
    context.editor().apply(new MakePrefab(context.editor().targets(), name));
    library.revealModel(context.editor().document().library().models().getLast().root());
  }

  private void putUnderActive() {
    Editor editor = context.editor();
    int parent = editor.selection().active();
    editor.select(editor.selection().without(parent));
    editor.apply(new Reparent(editor.targets(), parent, -1));
  }

  private int grandparent() {
    var nodes = context.editor().document().nodes();
    return nodes.parent(nodes.parent(context.editor().selection().active()));
  }

  private ObservableValue<Boolean> hasSeveralSelected() {
    return context.editor().selectionProperty().map(nodes -> nodes.size() > 1);
  }

  private Action edit(String title, Function<Targets, Edit> edit) {
    Editor editor = context.editor();
    return Action.of(title, () -> editor.apply(edit.apply(editor.targets())))
        .enabledWhen(editor.hasSelection());
  }
}
