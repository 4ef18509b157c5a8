package dev.diorama.editor.ui.common;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.project.Settings;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Properties of the window that are as the user left them at the next start. */
public final class SavedProperties {
  private final Settings settings;
  private final Notices notices;
  private boolean warned;

  public SavedProperties(Settings settings, Notices notices) {
    this.settings = settings;
    this.notices = notices;
    notices.warn(settings.setAsideIfDamaged().stream().toList());
  }

  public Settings settings() {
    return settings;
  }

  /** Empty at first. */
  public StringProperty text(String key) {
    StringProperty text = new SimpleStringProperty(settings.get(key));
    text.subscribe((_, value) -> change(all -> all.set(key, value)));
    return text;
  }

  public BooleanProperty flag(String key, boolean atFirst) {
    String stored = settings.get(key);
    BooleanProperty flag =
        new SimpleBooleanProperty(stored.isEmpty() ? atFirst : Boolean.parseBoolean(stored));
    flag.subscribe((_, value) -> change(all -> all.set(key, value.toString())));
    return flag;
  }

  /** If the settings cannot be written, that must not undo what they are a note of. */
  public void change(Consumer<Settings> change) {
    try {
      change.accept(settings);
    } catch (Refusal e) {
      if (!warned) {
        notices.warn(List.of("Settings last only until the window closes. " + e.getMessage()));
      }
      warned = true;
    }
  }
}
