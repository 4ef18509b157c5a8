package dev.diorama.editor.ui.gameplay;

import dev.diorama.assets.json.Json;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.gameplay.AddProperty;
import dev.diorama.editor.feature.gameplay.PropertySummary;
import dev.diorama.editor.feature.gameplay.PropertyType;
import dev.diorama.editor.feature.gameplay.RenameProperty;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The nodes' properties, a line each, and the field in which one gets its name. */
final class PropertyList {
  private final PropertyOwner owner;
  private final VBox lines = Controls.styled(new VBox(), "gameplay-form");
  private final Label bare = Controls.label("", "muted");
  private final HBox nameless;
  private final Label more =
      Controls.label("There are more, which are kept and exported.", "muted");
  private final TextField name = new TextField();
  private final HBox nameLine = Controls.line("Its name", Controls.growing(name));
  private final Node add;
  private final VBox box;
  private Map<String, PropertyLine> byKey = Map.of();
  private BiFunction<Targets, String, Edit> naming = renaming("");

  /** The property whose value is to be typed next, once it has its line. */
  private @Nullable String awaited;

  PropertyList(PropertyOwner owner) {
    this.owner = owner;
    add = Controls.menuButton("Add a property", Feather.PLUS, this::types);
    add.setId("add-property");
    nameless =
        Controls.row(
            "line",
            bare,
            Controls.spacer(),
            Controls.formButton(Action.of("Name it", () -> ask("", renaming("")))));
    name.setId("property-name");
    name.setPrefWidth(0);
    name.setAccessibleText("Property's name");
    name.addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
    name.focusedProperty().subscribe((_, focused) -> Controls.setShown(nameLine, focused));
    Stream.of(nameLine, nameless, more).forEach(node -> Controls.setShown(node, false));
    box = Controls.styled(new VBox(nameLine, nameless, lines, more), "gameplay-form");
  }

  Node node() {
    return box;
  }

  Node addButton() {
    return add;
  }

  private List<MenuItem> types() {
    return Stream.of(PropertyType.values())
        .map(type ->
            RowMenus.item(
                type.title(),
                () -> ask("", (nodes, key) -> new AddProperty(nodes, key, type.blank()))))
        .toList();
  }

  private static BiFunction<Targets, String, Edit> renaming(String key) {
    return (nodes, to) -> new RenameProperty(nodes, key, to);
  }

  private void ask(String text, BiFunction<Targets, String, Edit> then) {
    naming = then;
    name.setText(text);
    Controls.setShown(nameLine, true);
    name.requestFocus();
    name.selectAll();
  }

  private void onKey(KeyEvent event) {
    if (event.getCode() == KeyCode.ENTER || event.getCode() == KeyCode.ESCAPE) {
      event.consume();
      String key = name.getText().strip();
      owner.leave(box);
      if (event.getCode() == KeyCode.ENTER && !key.isEmpty()) {
        owner.apply(nodes -> naming.apply(nodes, key));
        awaited = key;
        focusAwaited();
      }
    }
  }

  /** A line stays while its property does, and with it what is being typed there. */
  void show(PropertySummary summary) {
    Map<String, PropertyLine> next = new HashMap<>();
    List<Node> nodes = new ArrayList<>();

    for (PropertySummary.Property property : summary.properties()) {
      String key = property.key();
      PropertyType type = PropertyType.of(property.value());
      PropertyLine line = byKey.get(key);
      if (line == null || line.type() != type) {
        line = new PropertyLine(owner, property, () -> ask(key, renaming(key)));
      }
      line.show(property);
      next.put(key, line);
      nodes.add(line.node());
    }
    byKey = next;
    if (!nodes.equals(lines.getChildren())) {
      lines.getChildren().setAll(nodes);
    }
    Controls.setShown(lines, !nodes.isEmpty());
    Controls.setShown(more, summary.hasMore());
    Json value = summary.nameless();
    Controls.setShown(nameless, value != null);
    bare.setText(value == null ? "" : ValueField.abridged(PropertyType.show(value)));
    focusAwaited();
    awaited = null;
  }

  private void focusAwaited() {
    PropertyLine line = awaited == null ? null : byKey.get(awaited);
    if (line != null) {
      awaited = null;
      line.focus();
    }
  }
}
