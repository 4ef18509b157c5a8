package dev.diorama.editor.ui.common;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.project.Settings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Properties of the window that are as the user left them at the next start. */
public record Remembered(Settings settings) {
  /** Empty at first. */
  public StringProperty text(String key) {
    StringProperty text = new SimpleStringProperty(settings.get(key));
    text.subscribe((_, value) -> store(key, value));
    return text;
  }

  public BooleanProperty flag(String key, boolean atFirst) {
    String stored = settings.get(key);
    BooleanProperty flag =
        new SimpleBooleanProperty(stored.isEmpty() ? atFirst : Boolean.parseBoolean(stored));
    flag.subscribe((_, value) -> store(key, value.toString()));
    return flag;
  }

  private void store(String key, String value) {
    try {
      settings.set(key, value);
    } catch (Refusal _) {
      // With a read-only home folder it holds until the window closes.
    }
  }
}
