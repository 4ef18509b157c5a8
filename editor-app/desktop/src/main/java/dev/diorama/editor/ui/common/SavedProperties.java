package dev.diorama.editor.ui.common;

import dev.diorama.editor.project.Settings;
import dev.diorama.editor.workspace.OpenProject;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Properties of the window that are as the user left them at the next start. */
public final class SavedProperties {
  private final Settings settings;
  private final OpenProject project;

  public SavedProperties(OpenProject project, Notices notices) {
    this.project = project;
    settings = new Settings(project.user());
    settings.setAsideIfDamaged().ifPresent(notices::warn);
  }

  /** Empty at first. */
  public StringProperty text(String key) {
    StringProperty text = new SimpleStringProperty(settings.get(key));
    text.subscribe((_, value) -> project.remember(all -> all.set(key, value)));
    return text;
  }

  /** A whole number that is not negative, such as a length in pixels. */
  public IntegerProperty number(String key, int atFirst) {
    String stored = settings.get(key);
    IntegerProperty number =
        new SimpleIntegerProperty(stored.matches("\\d{1,4}") ? Integer.parseInt(stored) : atFirst);
    number.subscribe((_, value) -> project.remember(all -> all.set(key, value.toString())));
    return number;
  }

  public BooleanProperty flag(String key, boolean atFirst) {
    String stored = settings.get(key);
    BooleanProperty flag =
        new SimpleBooleanProperty(stored.isEmpty() ? atFirst : Boolean.parseBoolean(stored));
    flag.subscribe((_, value) -> project.remember(all -> all.set(key, value.toString())));
    return flag;
  }
}
