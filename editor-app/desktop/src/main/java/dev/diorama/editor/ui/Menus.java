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
import javafx.scene.control.SeparatorMenuItem;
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

  /** Fills one menu from top to bottom. */
  final class MenuBuilder {
    private final Menu menu;

    private MenuBuilder(Menu menu) {
      this.menu = menu;
    }

    /** Adds actions, under a separator unless they are the first. */
    MenuBuilder group(List<Action> group) {
      if (!menu.getItems().isEmpty()) {
        menu.getItems().add(new SeparatorMenuItem());
      }
      menu.getItems().addAll(items(group));
      register(menu.getText(), group);
      return this;
    }

    MenuBuilder group(Action... group) {
      return group(List.of(group));
    }

    MenuBuilder groups(List<List<Action>> groups) {
      groups.forEach(this::group);
      return this;
    }

    /** Adds a submenu to the last group. */
    MenuBuilder submenu(String title, List<Action> group) {
      menu.getItems().add(new Menu(title, null, items(group)));
      register(menu.getText(), group);
      return this;
    }

    /** The same for one that is filled each time the menu opens. Its actions have no keys. */
    MenuBuilder submenu(String title, Supplier<List<Action>> current) {
      Menu submenu = new Menu(title);
      menu.getItems().add(submenu);
      menu.setOnShowing(_ -> {
        submenu.getItems().setAll(items(current.get()));
        submenu.setDisable(submenu.getItems().isEmpty());
      });
      return this;
    }

    private static MenuItem[] items(List<Action> group) {
      return group.stream().map(Action::menuItem).toArray(MenuItem[]::new);
    }
  }

  MenuBuilder add(String title) {
    Menu menu = new Menu(title);
    bar.getMenus().add(menu);
    return new MenuBuilder(menu);
  }

  /** A live list of every action that has been added. */
  List<MenuEntry> commands() {
    return commands;
  }

  /**
   * Lets the palette find a panel's actions. Those with keys are left out, since the keys apply
   * only in the panel.
   */
  void addToPalette(String panel, List<Action> group) {
    register(panel, group.stream().filter(action -> action.keys().isEmpty()).toList());
  }

  private void register(String menu, List<Action> group) {
    actions.addAll(group);
    group.forEach(action -> commands.add(new MenuEntry(menu, action)));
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
