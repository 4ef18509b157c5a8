package dev.diorama.editor.ui.gameplay;

import dev.diorama.assets.Decimals;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Role;
import dev.diorama.editor.feature.gameplay.AddMarker;
import dev.diorama.editor.feature.gameplay.Collision.Fit;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.NodeIcons;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.kordamp.ikonli.feather.Feather;

/**
 * The Gameplay menu.
 *
 * @param put applies an edit at the surface in the middle of the picture
 */
public record GameplayActions(WindowContext context, Consumer<Function<Vector3dc, Edit>> put) {
  public List<List<Action>> groups() {
    Editor editor = context.editor();
    PropertyOwner selection = new PropertyOwner(context, null);
    return List.of(
        Stream.of(Role.values()).map(this::adding).toList(),
        Stream.of(Fit.values())
            .map(fit ->
                Action.of(
                        "Collision: " + CollisionLine.title(fit).toLowerCase(Locale.ROOT),
                        () -> CollisionLine.choose(selection, fit))
                    .enabledWhen(editor.hasSelection()))
            .toList(),
        List.of(
            overlay(editor).withKeys("Alt+C"),
            Action.of(
                    "Defaults of its model…",
                    () ->
                        GameplayForm.editDefaults(
                            context, selection.templateOf(editor.selection().active())))
                .enabledWhen(
                    editor
                        .stateProperty()
                        .map(
                            state -> state.document().template(state.selection().active()) >= 0))));
  }

  private Action adding(Role role) {
    return Action.of(
            "Add " + role.word(),
            () ->
                put.accept(ground -> new AddMarker(role, "", Decimals.round(new Vector3d(ground)))))
        .withIcon(NodeIcons.ofRole(role));
  }

  static Action overlay(Editor editor) {
    return Action.toggle("Show collision", editor.collisionShown()).withIcon(Feather.SHIELD);
  }
}
