package dev.diorama.editor.ui.gameplay;

import dev.diorama.assets.json.Json;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.feature.gameplay.ConvertProperty;
import dev.diorama.editor.feature.gameplay.GameplayFeature;
import dev.diorama.editor.feature.gameplay.PropertySummary;
import dev.diorama.editor.feature.gameplay.PropertyType;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** One property: its name, its value, and a menu. */
final class PropertyLine {
  private final PropertyOwner owner;
  private final PropertyType type;
  private final Runnable rename;
  private final ValueField value;
  private final Label caption;
  private final HBox line;
  private PropertySummary.Property shown;

  PropertyLine(PropertyOwner owner, PropertySummary.Property property, Runnable rename) {
    this.owner = owner;
    this.rename = rename;
    shown = property;
    type = PropertyType.of(property.value());
    String key = ValueField.abridged(Formatting.oneLine(property.key()));
    value = new ValueField(owner, property.key(), type);
    caption = Controls.label(key, "caption");
    caption.setTooltip(Controls.tooltip(key + "\n" + type.title()));
    Node options = Controls.menuButton("Options of " + key, Feather.MORE_VERTICAL, this::options);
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

  void show(PropertySummary.Property property) {
    shown = property;
    value.show(property.value(), property.isMixed());
    value.node().setDisable(property.isDropped());
    Controls.setPseudoClass(line, "overridden", property.isOverridden());
    Controls.setPseudoClass(line, "dropped", property.isDropped());
  }

  private List<MenuItem> options() {
    String key = shown.key();
    Field<Json> field = GameplayFeature.property(key);
    int active = owner.nodes().active();
    Json own = Objects.requireNonNull(field.get(owner.context().editor().document(), active));
    List<MenuItem> items =
        new ArrayList<>(
            RowMenus.ofDefault(
                owner, active, key, shown.isOverridden(), nodes -> field.set(nodes, own)));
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
                    other.title(),
                    () -> owner.apply(nodes -> new ConvertProperty(nodes, key, other))));
      }
    }
    items.add(types);
    items.add(RowMenus.item("Rename", rename));
    items.add(
        RowMenus.item(
            "Remove",
            () ->
                owner
                    .context()
                    .editor()
                    .apply("Remove property", field.set(owner.targets(), Json.Literal.NULL))));
    return items;
  }
}
