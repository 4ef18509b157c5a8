package dev.diorama.editor.ui;

import dev.diorama.editor.ui.actions.MenuEntry;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** The menu bar. Every action that is in it also answers to its keys. */
final class Menus {
  private final MenuBar bar = new MenuBar();
  private final List<Action> actions = new ArrayList<>();
  private final List<MenuEntry> commands = new ArrayList<>();

  MenuBar bar() {
    return bar;
  }

  /** Adds a menu whose groups are set apart by lines. */
  Menu add(String title, List<List<Action>> groups) {
    Menu menu = new Menu(title);
    menu.getItems().setAll(Action.menuItems(groups));
    groups.forEach(group -> note(title, group));
    bar.getMenus().add(menu);
    return menu;
  }

  /** Every action that has been added, or will be. */
  List<MenuEntry> commands() {
    return commands;
  }

  /** Inserts a submenu of these actions. */
  void nest(Menu menu, int index, String title, List<Action> group) {
    menu.getItems()
        .add(
            index,
            new Menu(title, null, group.stream().map(Action::menuItem).toArray(MenuItem[]::new)));
    note(menu.getText(), group);
  }

  /**
   * Lets the palette find a panel's actions. Those with keys are left out, since the keys apply
   * only in the panel.
   */
  void list(String panel, List<Action> group) {
    note(panel, group.stream().filter(action -> action.keys().isEmpty()).toList());
  }

  private void note(String menu, List<Action> group) {
    actions.addAll(group);
    group.forEach(action -> commands.add(new MenuEntry(menu, action)));
  }

  /** Inserts a submenu that is filled each time that its menu opens. */
  static void insert(Menu menu, int index, String title, Supplier<List<Action>> current) {
    Menu submenu = new Menu(title);
    menu.getItems().add(index, submenu);
    menu.setOnShowing(_ -> {
      submenu.getItems().setAll(current.get().stream().map(Action::menuItem).toList());
      submenu.setDisable(submenu.getItems().isEmpty());
    });
  }

  /**
   * Handles a key that no control has taken. It is consumed even where its command must not run, or
   * the menus' own accelerators would run it.
   */
  void onKey(KeyEvent event, WindowContext context) {
    if (actions.stream().noneMatch(action -> action.matches(event))) {
      return;
    }
    event.consume();
    boolean typing = event.getTarget() instanceof TextInputControl;
    boolean textKey =
        !event.isShortcutDown()
            || Set.of(KeyCode.A, KeyCode.Z, KeyCode.Y, KeyCode.X, KeyCode.C, KeyCode.V)
                .contains(event.getCode());
    if (context.sheets().layer().isVisible() || (typing && textKey)) {
      return;
    }
    if (typing) {
      context.focusViewport().run();
    }
    Action.runMatching(actions, event);
  }
}
