package dev.diorama.editor.ui.commands;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.SelectSimilar;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.Isolate;
import dev.diorama.editor.edit.SetFlag;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.List;
import java.util.function.BiFunction;
import org.kordamp.ikonli.feather.Feather;

/** Choosing nodes, and putting others out of the way. */
public record SelectCommands(WindowContext desk) {
  public List<List<Action>> groups() {
    Editor editor = desk.editor();
    return List.of(
        List.of(
            select("Select all", (document, _) -> Selection.all(document)).withKeys("Shortcut+A"),
            select("Select none", (_, _) -> Selection.EMPTY)
                .withKeys("Shortcut+Shift+A")
                .when(editor.hasSelection()),
            select("Invert the selection", SelectSimilar::inverse).withKeys("Shortcut+Alt+I"),
            select("Select the parents", SelectCommands::parents)
                .withKeys("Alt+Up")
                .when(editor.hasSelection())),
        List.of(
            select("Select all of the same model", SelectSimilar::sameModel)
                .withKeys("Shift+M")
                .when(editor.hasSelection()),
            select("Select all of the same material", SelectSimilar::sameMaterial)
                .when(editor.hasSelection()),
            select("Select all of the same texture", SelectSimilar::sameTexture)
                .when(editor.hasSelection())),
        List.of(hide(), clear("Show all", Flag.HIDDEN).withKeys("Alt+H"), isolate()),
        List.of(lock(), clear("Unlock all", Flag.LOCKED).withKeys("Alt+L")));
  }

  public Action hide() {
    return Action.of(
            "Hide or show",
            () ->
                desk.editor()
                    .apply(SetFlag.hide(desk.editor().selection(), !activeIs(Flag.HIDDEN))))
        .withIcon(Feather.EYE_OFF)
        .withKeys("H")
        .when(desk.editor().hasSelection());
  }

  public Action lock() {
    return Action.of(
            "Lock or unlock",
            () ->
                desk.editor()
                    .apply(SetFlag.lock(desk.editor().selection(), !activeIs(Flag.LOCKED))))
        .withIcon(Feather.LOCK)
        .withKeys("Shortcut+L")
        .when(desk.editor().hasSelection());
  }

  private Action isolate() {
    return Action.of(
            "Isolate, or end isolation",
            () -> {
              desk.editor().apply(new Isolate());
              boolean ended = SetFlag.having(desk.editor().document(), Flag.SET_ASIDE).isEmpty();
              desk.notices()
                  .tell(
                      ended
                          ? "Nothing is set aside."
                          : "Only the selection is shown. Press / to end that.");
            })
        .withKeys("Slash", "Divide");
  }

  private boolean activeIs(Flag flag) {
    return desk.editor().document().is(flag, desk.editor().selection().active());
  }

  private Action clear(String title, Flag flag) {
    return Action.of(
        title,
        () ->
            desk.editor()
                .apply(
                    new SetFlag(
                        title, SetFlag.having(desk.editor().document(), flag), flag, false)));
  }

  private Action select(String title, BiFunction<Document, Selection, Selection> choose) {
    Editor editor = desk.editor();
    return Action.of(
        title, () -> editor.select(choose.apply(editor.document(), editor.selection())));
  }

  /** A root stays selected. */
  private static Selection parents(Document document, Selection selection) {
    return Selection.of(
        selection.stream()
            .map(node -> document.nodes().parent(node) < 0 ? node : document.nodes().parent(node)));
  }
}
