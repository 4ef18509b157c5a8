package dev.diorama.editor.ui.commands;

import dev.diorama.editor.ui.common.Action;
import java.util.stream.Collectors;
import javafx.scene.input.KeyCombination;

/** An action, and the menu that it is in. */
public record Command(String menu, Action action) {
  String title() {
    return action.title().getValue();
  }

  String keys() {
    return action.keys().stream()
        .map(KeyCombination::getDisplayText)
        .map(key ->
            key.replace("Numpad", "").replaceFirst(",$", "Comma").replaceFirst("\\.$", "Period"))
        .distinct()
        .collect(Collectors.joining(" or "));
  }
}
