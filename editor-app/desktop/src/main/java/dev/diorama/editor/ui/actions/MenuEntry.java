package dev.diorama.editor.ui.actions;

import dev.diorama.editor.ui.common.Action;
import java.util.stream.Collectors;
import javafx.scene.input.KeyCombination;

/**
 * An action, and the menu that it is in.
 *
 * @param name its first title, such as "Undo" before there is anything to undo
 */
public record MenuEntry(String menu, Action action, String name) {
  public MenuEntry(String menu, Action action) {
    this(menu, action, action.title().getValue());
  }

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
