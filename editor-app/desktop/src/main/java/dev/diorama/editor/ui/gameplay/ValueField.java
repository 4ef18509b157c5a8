package dev.diorama.editor.ui.gameplay;

import dev.diorama.assets.json.Json;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.NodeLinks;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.SetField;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.gameplay.AddProperty;
import dev.diorama.editor.feature.gameplay.GameplayFeature;
import dev.diorama.editor.feature.gameplay.PropertyType;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.ColourPicker;
import dev.diorama.editor.ui.common.Colours;
import dev.diorama.editor.ui.common.CommitField;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.NumberChange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.paint.Color;

/** The controls for a property's value, as its type wants them. */
final class ValueField {
  /** A longer value is only shown, and in part: a text field would stall on it. */
  private static final int LONGEST = 4_000;

  private interface Updater {
    void show(Json value, boolean isMixed);
  }

  private final PropertyOwner owner;
  private final String key;
  private final Field<Json> property;
  private final HBox box = Controls.growing(Controls.row("line"));
  private final List<Updater> updaters = new ArrayList<>();
  private Json shown = Json.Literal.NULL;
  private boolean isShownMixed;

  ValueField(PropertyOwner owner, String key, PropertyType type) {
    this.owner = owner;
    this.key = key;
    property = GameplayFeature.property(key);
    switch (type) {
      case TEXT, JSON -> addText("", value -> value, typed -> set(type.parse(typed)));
      case NUMBER, WHOLE -> addText("", value -> value, typed -> changeNumber(type, typed));
      case SWITCH -> addSwitch();
      case COLOUR -> addColour();
      case NODE -> addLink();
      case VECTOR -> {
        for (int axis = 0; axis < 3; axis++) {
          addAxis(axis);
        }
      }
    }
  }

  static String abridged(String text) {
    return text.length() > LONGEST ? text.substring(0, 200) + "…" : text;
  }

  Node node() {
    return box;
  }

  void focus() {
    box.getChildren().getFirst().requestFocus();
  }

  void show(Json value, boolean isMixed) {
    shown = value;
    isShownMixed = isMixed;
    updaters.forEach(updater -> updater.show(value, isMixed));
  }

  private void set(Json value) {
    owner.apply(nodes -> property.set(nodes, value));
  }

  private void addText(String suffix, UnaryOperator<Json> part, Consumer<String> onCommit) {
    CommitField text = new CommitField(key + suffix, onCommit, () -> owner.leave(box));
    TextField field = Controls.growing(text.field());
    field.setId("value-" + key + suffix.replace(' ', '-'));
    field.setPrefWidth(0);
    field.setMinWidth(0);
    updaters.add((value, isMixed) -> {
      String whole = PropertyType.show(part.apply(value));
      text.show(isMixed ? "" : abridged(whole));
      field.setPromptText(isMixed ? "mixed" : "");
      field.setEditable(isMixed || whole.length() <= LONGEST);
    });
    box.getChildren().add(field);
  }

  private void changeNumber(PropertyType type, String typed) {
    NumberChange.parse(typed)
        .filter(NumberChange::isRelative)
        .ifPresentOrElse(
            change ->
                owner.apply(nodes ->
                    new SetField<>(nodes, property, Json.of(change.operand()), change.operation())),
            () -> set(type.parse(typed)));
  }

  private void addAxis(int axis) {
    addText(
        " " + "xyz".charAt(axis),
        value -> ((Json.Array) value).items().get(axis),
        typed -> changeAxis(axis, typed));
  }

  /**
   * Nodes that differ keep their other two numbers. A command can only set, add or multiply a whole
   * vector, so for them the axis is multiplied by zero, and then the number is added.
   */
  private void changeAxis(int axis, String typed) {
    Targets nodes = owner.targets();
    Json blank = PropertyType.VECTOR.blank();
    Json ones = Json.array(1, 1, 1);
    NumberChange change = NumberChange.parse(typed).filter(NumberChange::isRelative).orElse(null);
    if (change != null) {
      owner.apply(_ ->
          new SetField<>(
              nodes,
              property,
              with(
                  change.operation() == SetField.Operation.ADD ? blank : ones,
                  axis,
                  Json.of(change.operand())),
              change.operation()));
    } else if (isShownMixed) {
      owner
          .context()
          .editor()
          .apply(
              "Change " + key,
              new AddProperty(nodes, key, blank),
              new SetField<>(
                  nodes, property, with(ones, axis, Json.of(0)), SetField.Operation.MULTIPLY),
              new SetField<>(
                  nodes,
                  property,
                  with(blank, axis, PropertyType.NUMBER.parse(typed)),
                  SetField.Operation.ADD));
    } else {
      set(with(shown, axis, PropertyType.NUMBER.parse(typed)));
    }
  }

  private static Json with(Json vector, int axis, Json number) {
    List<Json> items = new ArrayList<>(((Json.Array) vector).items());
    items.set(axis, number);
    return new Json.Array(items);
  }

  private void addLink() {
    Editor editor = owner.context().editor();
    StringProperty name = new SimpleStringProperty();
    Button pick =
        Controls.fieldButton(
            Action.of(
                name,
                () -> {
                  Targets nodes = owner.targets();
                  owner
                      .context()
                      .pickNode(
                          "Click the node for “%s”, in the viewport or in the tree.".formatted(key),
                          node -> editor.apply(property.set(nodes, NodeLinks.to(node))));
                }));
    pick.setId("value-" + key);
    updaters.add((value, isMixed) -> {
      int node = NodeLinks.row(value);
      name.set(
          isMixed
              ? "mixed"
              : node < 0
                  ? "Pick a node…"
                  : editor.document().isDeleted(node)
                      ? "(removed)"
                      : NodeNames.of(editor.document(), node));
      Controls.setPseudoClass(pick, "empty", isMixed || node < 0);
    });
    box.getChildren().add(pick);
  }

  private void addSwitch() {
    CheckBox check = new CheckBox();
    check.setId("value-" + key);
    check.setAccessibleText(key);
    check.setOnAction(_ -> set(Json.of(check.isSelected())));
    updaters.add((value, isMixed) -> {
      check.setSelected(!isMixed && value == Json.Literal.TRUE);
      check.setIndeterminate(isMixed);
    });
    box.getChildren().add(check);
  }

  private void addColour() {
    ColourPicker picker =
        new ColourPicker(
            owner.context().editor(),
            false,
            colour -> property.set(owner.targets(), Json.of(colour.hex())));
    picker.node().setId("value-" + key);
    picker.node().setAccessibleText(key);
    updaters.add((value, isMixed) ->
        picker.show(Colours.toRgba(Color.web(PropertyType.show(value))), isMixed));
    box.getChildren().add(picker.node());
  }
}
