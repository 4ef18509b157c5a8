package dev.diorama.editor.ui;

import dev.diorama.editor.edit.Delete;
import dev.diorama.editor.edit.Duplicate;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Editor;
import java.util.Locale;
import java.util.Optional;
import javafx.beans.property.ReadOnlyStringProperty;
import org.kordamp.ikonli.feather.Feather;

/** The commands that act on the document and the selection, whichever panel has the focus. */
record EditCommands(Editor editor) {
  Action undo() {
    return step("Undo", editor.undoLabel(), () -> editor.history().undo())
        .withIcon(Feather.CORNER_UP_LEFT)
        .withKeys("Shortcut+Z");
  }

  Action redo() {
    return step("Redo", editor.redoLabel(), () -> editor.history().redo())
        .withIcon(Feather.CORNER_UP_RIGHT)
        .withKeys("Shortcut+Shift+Z", "Shortcut+Y");
  }

  private static Action step(String verb, ReadOnlyStringProperty label, Runnable command) {
    return Action.of(
            label.map(edit -> (verb + " " + edit.toLowerCase(Locale.ROOT)).strip()), command)
        .when(label.isNotEmpty());
  }

  Action duplicate() {
    return Action.of("Duplicate", () -> editor.apply(new Duplicate()))
        .withIcon(Feather.COPY)
        .withKeys("Shortcut+D")
        .when(editor.hasSelection());
  }

  Action delete() {
    return Action.of("Delete", () -> editor.apply(new Delete()))
        .withIcon(Feather.TRASH_2)
        .withKeys("Delete")
        .when(editor.hasSelection());
  }

  Action repeat() {
    var again = editor.stateProperty().map(_ -> editor.history().repetition());
    return Action.of(
            again.map(edit ->
                "Repeat " + edit.map(Edit::label).orElse("the last step").toLowerCase(Locale.ROOT)),
            () -> editor.history().repetition().ifPresent(editor::apply))
        .withKeys("Shift+R")
        .when(again.map(Optional::isPresent));
  }
}
