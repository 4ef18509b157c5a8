package dev.diorama.editor.ui.gameplay;

import dev.diorama.assets.json.Json;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.SetProperty;
import dev.diorama.editor.gameplay.PropertyType;
import dev.diorama.editor.ui.common.CommitField;
import dev.diorama.editor.ui.common.Controls;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ColorPicker;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.paint.Color;

/** The controls for a property's value, as its type wants them. */
final class ValueField {
  /** A longer value is only shown, and in part: a text field would stall on it. */
  private static final int LONGEST = 4_000;

  private interface Shower {
    void show(Json value, boolean isMixed);
  }

  private final Subject subject;
  private final String key;
  private final HBox box = Controls.growing(Controls.row("line"));
  private final List<Shower> showers = new ArrayList<>();
  private boolean showing;

  ValueField(Subject subject, String key, PropertyType type) {
    this.subject = subject;
    this.key = key;
    switch (type) {
      case TEXT, JSON ->
          addText("", value -> value, typed -> SetProperty.to(key, type.parse(typed)));
      case NUMBER, WHOLE ->
          addText(
              "",
              value -> value,
              typed ->
                  type.parseChange(typed)
                      .map(change -> SetProperty.change(key, change))
                      .orElseGet(() -> SetProperty.to(key, type.parse(typed))));
      case SWITCH -> addSwitch();
      case COLOUR -> addColour();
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
    showing = true;
    showers.forEach(shower -> shower.show(value, isMixed));
    showing = false;
  }

  private void addText(String suffix, UnaryOperator<Json> part, Function<String, Edit> edit) {
    CommitField text =
        new CommitField(
            key + suffix, typed -> subject.apply(edit.apply(typed)), () -> subject.leave(box));
    TextField field = Controls.growing(text.field());
    field.setId("value-" + key + suffix.replace(' ', '-'));
    field.setPrefWidth(0);
    field.setMinWidth(0);
    showers.add((value, isMixed) -> {
      String whole = PropertyType.show(part.apply(value));
      text.show(isMixed ? "" : abridged(whole));
      field.setPromptText(isMixed ? "mixed" : "");
      field.setEditable(isMixed || whole.length() <= LONGEST);
    });
    box.getChildren().add(field);
  }

  private void addAxis(int axis) {
    addText(
        " " + "xyz".charAt(axis),
        value -> ((Json.Array) value).items().get(axis),
        typed -> {
          UnaryOperator<Json> change =
              PropertyType.NUMBER.parseChange(typed).orElse(_ -> PropertyType.NUMBER.parse(typed));
          return SetProperty.put(
              key,
              own -> {
                Json vector =
                    PropertyType.VECTOR.convert(own == null ? PropertyType.VECTOR.blank() : own);
                List<Json> items = new ArrayList<>(((Json.Array) vector).items());
                items.set(axis, change.apply(items.get(axis)));
                return new Json.Array(items);
              });
        });
  }

  private void addSwitch() {
    CheckBox check = new CheckBox();
    check.setId("value-" + key);
    check.setAccessibleText(key);
    check.setOnAction(_ -> subject.apply(SetProperty.to(key, Json.of(check.isSelected()))));
    showers.add((value, isMixed) -> {
      check.setSelected(!isMixed && value == Json.Literal.TRUE);
      check.setIndeterminate(isMixed);
    });
    box.getChildren().add(check);
  }

  private void addColour() {
    addText("", value -> value, typed -> SetProperty.to(key, PropertyType.TEXT.parse(typed)));
    ColorPicker picker = Controls.styled(new ColorPicker(), "property-colour");
    picker.setAccessibleText(key + " colour");
    picker.setOnAction(_ -> {
      if (!showing) {
        // A colour's text is 0xrrggbbaa.
        subject.apply(
            SetProperty.to(key, Json.of("#" + picker.getValue().toString().substring(2, 8))));
      }
    });
    showers.add((value, _) -> picker.setValue(Color.web(PropertyType.show(value))));
    box.getChildren().add(picker);
  }
}
