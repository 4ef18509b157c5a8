package dev.diorama.editor.ui.gameplay;

import dev.diorama.assets.json.Json;
import dev.diorama.editor.edit.SetProperty;
import dev.diorama.editor.gameplay.ExtrasValue;
import dev.diorama.editor.gameplay.PropertySummary;
import dev.diorama.editor.gameplay.PropertyType;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** One property: its name, its value, and a menu. */
final class PropertyLine {
  private final Subject subject;
  private final PropertyType type;
  private final Runnable rename;
  private final ValueField value;
  private final Label caption;
  private final HBox line;
  private PropertySummary.Property shown;

  PropertyLine(Subject subject, PropertySummary.Property property, Runnable rename) {
    this.subject = subject;
    this.rename = rename;
    shown = property;
    type = PropertyType.of(property.value());
    String key = ValueField.abridged(Formatting.oneLine(property.key()));
    value = new ValueField(subject, property.key(), type);
    caption = Controls.label(key, "caption");
    caption.setTooltip(Controls.tooltip(new SimpleStringProperty(key + "\n" + type.title())));
    Node options = RowMenus.button("Options of " + key, Feather.MORE_VERTICAL, this::options);
    options.setId("options-" + key);
    line = Controls.styled(Controls.row("line", caption, value.node(), options), "property");
  }

  PropertyType type() {
    return type;
  }

  Node node() {
    return line;
  }

  void focus() {
    value.focus();
  }

  /** All captions are as wide as the longest, within what the panel can spare. */
  void show(PropertySummary.Property property, int longestKey) {
    caption.setStyle(
        "-fx-min-width: %1$s; -fx-pref-width: %1$s;"
            .formatted(Math.clamp(7L * longestKey, 62, 112)));
    shown = property;
    value.show(property.value(), property.isMixed());
    value.node().setDisable(property.isDropped());
    Controls.setState(line, "overridden", property.isOverridden());
    Controls.setState(line, "dropped", property.isDropped());
  }

  private List<MenuItem> options() {
    String key = shown.key();
    ExtrasValue extra = ExtrasValue.property(key);
    int active = subject.nodes().active();
    Json own = extra.in(subject.desk().editor().document().nodes().rest(active));
    List<MenuItem> items =
        new ArrayList<>(
            RowMenus.ofDefault(
                subject,
                active,
                extra,
                shown.isOverridden(),
                own == null ? SetProperty.remove(key) : SetProperty.to(key, own)));
    if (shown.isDropped()) {
      return items;
    }
    if (!items.isEmpty()) {
      items.add(new SeparatorMenuItem());
    }
    Menu types = new Menu("Change its type");
    for (PropertyType other : PropertyType.values()) {
      if (other != type || shown.isMixed()) {
        types
            .getItems()
            .add(
                RowMenus.item(
                    other.title(), () -> subject.apply(SetProperty.change(key, other::convert))));
      }
    }
    items.add(types);
    items.add(RowMenus.item("Rename", rename));
    items.add(RowMenus.item("Remove", () -> subject.apply(SetProperty.remove(key))));
    return items;
  }
}
