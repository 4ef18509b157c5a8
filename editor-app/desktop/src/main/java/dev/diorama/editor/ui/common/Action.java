package dev.diorama.editor.ui.common;

import dev.diorama.assets.OperatingSystem;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.event.ActionEvent;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * One command, as the menus, the toolbar, the shortcuts and the context menus all offer it.
 *
 * @param keys the first is the one that is shown
 * @param checked whether it has a check mark now; null for a command that never has one
 */
public record Action(
    ObservableValue<String> title,
    @Nullable Ikon icon,
    List<KeyCombination> keys,
    ObservableValue<Boolean> enabled,
    @Nullable BooleanExpression checked,
    Runnable command) {
  public static Action of(String title, Runnable command) {
    return of(new SimpleStringProperty(title), command);
  }

  public static Action of(ObservableValue<String> title, Runnable command) {
    return new Action(title, null, List.of(), new SimpleBooleanProperty(true), null, command);
  }

  public static Action toggle(String title, BooleanProperty on) {
    return of(title, () -> on.set(!on.get())).checkedWhen(on);
  }

  public Action checkedWhen(ObservableValue<Boolean> on) {
    return new Action(title, icon, keys, enabled, BooleanExpression.booleanExpression(on), command);
  }

  public Action withIcon(Ikon other) {
    return new Action(title, other, keys, enabled, checked, command);
  }

  /** Keys as {@link KeyCombination#valueOf} reads them, such as {@code Shortcut+Shift+S}. */
  public Action withKeys(String... names) {
    return new Action(
        title, icon, keysOn(OperatingSystem.CURRENT, names), enabled, checked, command);
  }

  /** A Mac's delete key is what other keyboards call Backspace. */
  static List<KeyCombination> keysOn(OperatingSystem system, String... names) {
    return Arrays.stream(names)
        .flatMap(name ->
            name.equals("Delete") && system == OperatingSystem.MACOS
                ? Stream.of("Backspace", name)
                : Stream.of(name))
        .map(KeyCombination::valueOf)
        .toList();
  }

  public Action enabledWhen(ObservableValue<Boolean> condition) {
    return new Action(title, icon, keys, condition, checked, command);
  }

  public void run() {
    if (enabled.getValue()) {
      command.run();
    }
  }

  /** Runs the action that a key stands for, if there is one, and consumes the key. */
  public static void runMatching(List<Action> actions, KeyEvent event) {
    actions.stream()
        .filter(action -> action.matches(event))
        .findFirst()
        .ifPresent(action -> {
          event.consume();
          action.run();
        });
  }

  public boolean matches(KeyEvent event) {
    return keys.stream().anyMatch(key -> key.match(event));
  }

  /** The groups are set apart by lines. */
  public static List<MenuItem> menuItems(List<List<Action>> groups) {
    return groups.stream()
        .flatMap(group ->
            Stream.concat(Stream.of(new SeparatorMenuItem()), group.stream().map(Action::menuItem)))
        .skip(1)
        .toList();
  }

  public MenuItem menuItem() {
    MenuItem item = new MenuItem();
    if (checked != null) {
      CheckMenuItem box = new CheckMenuItem();
      checked.subscribe(box::setSelected);
      // A click toggles the check mark, even if the command then changes nothing.
      box.addEventHandler(ActionEvent.ACTION, _ -> box.setSelected(checked.get()));
      item = box;
    }
    item.setMnemonicParsing(false);
    item.textProperty().bind(title);
    item.disableProperty().bind(enabled.map(on -> !on));
    item.setAccelerator(keys.isEmpty() ? null : keys.getFirst());
    item.setOnAction(_ -> run());
    return item;
  }

  /** A button that shows the icon alone. It leaves the focus where it is. */
  public Button iconButton() {
    Button button = button();
    button.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
    button.getStyleClass().add("icon-only");
    return button;
  }

  public Button button() {
    Button button = new Button(null, icon == null ? null : new FontIcon(icon));
    button.getStyleClass().add("action");
    button.setMnemonicParsing(false);
    button.setFocusTraversable(false);
    button.setMinWidth(Region.USE_PREF_SIZE);
    button.textProperty().bind(title);
    button.disableProperty().bind(enabled.map(on -> !on));
    button.setOnAction(_ -> run());
    String key = keys.isEmpty() ? "" : "   " + keys.getFirst().getDisplayText();
    button.setTooltip(Controls.tooltip(title.map(text -> text.replace("…", "") + key)));
    if (checked != null) {
      checked.subscribe(on -> Controls.setPseudoClass(button, "selected", on));
    }
    return button;
  }
}
