package dev.diorama.editor.ui.gameplay;

import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.gameplay.RevertProperty;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javafx.scene.control.MenuItem;

/** The menus of a form's lines. */
final class RowMenus {
  private RowMenus() {}

  static MenuItem item(String title, Runnable command) {
    return Action.of(title, command).menuItem();
  }

  /**
   * What can be done about the default of one of a node's values.
   *
   * @param property empty for the collision
   * @param setting the edit that gives nodes the value that this one has
   */
  static List<MenuItem> ofDefault(
      PropertyOwner owner,
      int node,
      String property,
      boolean isOverridden,
      Function<Targets, Edit> setting) {
    WindowContext context = owner.context();
    List<MenuItem> items = new ArrayList<>();
    if (isOverridden) {
      items.add(
          item(
              "Revert to the default",
              () -> owner.apply(nodes -> new RevertProperty(nodes, property))));
    }
    Selection template = owner.templateOf(node);
    if (!template.isEmpty()) {
      String name = Formatting.templateName(context.editor().document(), template.active());
      items.add(
          item(
              "Make it the default of " + name,
              () -> context.editor().apply("Change default", setting.apply(Targets.of(template)))));
      items.add(
          item(
              "Edit the defaults of " + name + "…",
              () -> GameplayForm.editDefaults(context, template)));
    }
    return items;
  }
}
