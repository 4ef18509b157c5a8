package dev.diorama.editor.ui.gameplay;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.Revert;
import dev.diorama.editor.edit.SetDefaults;
import dev.diorama.editor.gameplay.ExtrasValue;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.geometry.Side;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import org.kordamp.ikonli.Ikon;

/** The menus of a form's lines. */
final class RowMenus {
  private RowMenus() {}

  /** A button whose menu is made when it is opened. */
  static Button button(String title, Ikon icon, Supplier<List<MenuItem>> items) {
    Button button = Action.of(title, () -> {}).withIcon(icon).iconButton();
    button.setAccessibleText(title);
    button.setFocusTraversable(true);
    button.setOnAction(_ -> {
      // It commits a field that is being typed in.
      button.requestFocus();
      new ContextMenu(items.get().toArray(MenuItem[]::new)).show(button, Side.BOTTOM, 0, 0);
    });
    return Controls.styled(button, "options");
  }

  static MenuItem item(String title, Runnable command) {
    return Action.of(title, command).menuItem();
  }

  /**
   * What can be done about the default of one of a node's values.
   *
   * @param setting the edit that gives a node the value that this one has
   */
  static List<MenuItem> ofDefault(
      Subject subject, int node, ExtrasValue extra, boolean isOverridden, Edit setting) {
    WindowContext desk = subject.desk();
    List<MenuItem> items = new ArrayList<>();
    if (isOverridden) {
      items.add(item("Revert to the default", () -> subject.apply(new Revert(extra))));
    }
    Selection template = subject.templateOf(node);
    if (!template.isEmpty()) {
      String name = GameplayForm.title(desk.editor().document(), template.active());
      items.add(
          item(
              "Make it the default of " + name,
              () -> desk.editor().apply(new SetDefaults(template, setting))));
      items.add(
          item(
              "Edit the defaults of " + name + "…",
              () -> GameplayForm.editDefaults(desk, template)));
    }
    return items;
  }
}
