package dev.diorama.editor.ui;

import dev.diorama.editor.document.Change;
import dev.diorama.editor.feature.hierarchy.Delete;
import dev.diorama.editor.feature.hierarchy.Duplicate;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Editor;
import java.util.Locale;
import java.util.Optional;
import javafx.beans.property.ReadOnlyStringProperty;
import org.kordamp.ikonli.feather.Feather;

/** The actions that act on the document and the selection, whichever panel has the focus. */
record EditActions(Editor editor) {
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
        .enabledWhen(label.isNotEmpty());
  }

  Action duplicate() {
    return Action.of("Duplicate", () -> editor.apply(new Duplicate(editor.targets())))
        .withIcon(Feather.COPY)
        .withKeys("Shortcut+D")
        .enabledWhen(editor.hasSelection());
  }

  Action delete() {
    return Action.of("Delete", () -> editor.apply(new Delete(editor.targets())))
        .withIcon(Feather.TRASH_2)
        .withKeys("Delete")
        .enabledWhen(editor.hasSelection());
  }

  Action repeat() {
    var again = editor.stateProperty().map(_ -> editor.history().repetition());
    return Action.of(
            again.map(edit ->
                "Repeat "
                    + edit.map(Change::label).orElse("the last step").toLowerCase(Locale.ROOT)),
            () -> editor.history().repetition().ifPresent(editor.history()::apply))
        .withKeys("Shift+R")
        .enabledWhen(again.map(Optional::isPresent));
  }
}
