package dev.diorama.editor.ui;

import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Desk;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** The menu bar. Every action that is in it also answers to its keys. */
final class Menus {
  private final MenuBar bar = new MenuBar();
  private final List<Action> actions = new ArrayList<>();

  MenuBar bar() {
    return bar;
  }

  /** Adds a menu whose groups are set apart by lines. */
  Menu add(String title, List<List<Action>> groups) {
    Menu menu = new Menu(title);
    for (List<Action> group : groups) {
      if (!menu.getItems().isEmpty()) {
        menu.getItems().add(new SeparatorMenuItem());
      }
      group.forEach(action -> menu.getItems().add(action.menuItem()));
      actions.addAll(group);
    }
    bar.getMenus().add(menu);
    return menu;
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
  void onKey(KeyEvent event, Desk desk) {
    if (actions.stream().noneMatch(action -> action.matches(event))) {
      return;
    }
    event.consume();
    boolean typing = event.getTarget() instanceof TextInputControl;
    boolean textKey =
        !event.isShortcutDown()
            || Set.of(KeyCode.A, KeyCode.Z, KeyCode.Y).contains(event.getCode());
    if (desk.sheets().layer().isVisible() || (typing && textKey)) {
      return;
    }
    if (typing) {
      desk.focusViewport().run();
    }
    Action.runMatching(actions, event);
  }
}
