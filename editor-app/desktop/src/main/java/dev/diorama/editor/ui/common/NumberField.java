package dev.diorama.editor.ui.common;

import dev.diorama.assets.Decimals;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.History;
import dev.diorama.editor.document.SetField;
import java.util.Locale;
import java.util.function.Function;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** A number of the document that can be typed, or dragged sideways as one undo step. */
public final class NumberField {
  private static final double CLICK_REACH = 3;

  private final Editor editor;
  private final double perPixel;
  private final Function<NumberChange, Edit> change;
  private final CommitField text;
  private final StackPane node;
  private History.@Nullable Drag drag;
  private boolean pressed;
  private double lastX;
  private double dragged;

  /** {@code name} is for assistive technology, and gives the field its id. */
  public NumberField(
      WindowContext context, String name, double perPixel, Function<NumberChange, Edit> change) {
    this.editor = context.editor();
    this.perPixel = perPixel;
    this.change = change;
    text = CommitField.ofNumber(context, name, typed -> editor.apply(change.apply(typed)));
    TextField field = text.field();
    field.setId(Formatting.slug(name));
    field.setPrefColumnCount(1);
    field.setPromptText("mixed");
    node = Controls.growing(Controls.styled(new StackPane(field), "number-field"));
    node.addEventFilter(MouseEvent.MOUSE_PRESSED, this::press);
    node.addEventFilter(MouseEvent.MOUSE_DRAGGED, this::drag);
    node.addEventFilter(MouseEvent.MOUSE_RELEASED, this::release);
    node.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (drag != null && event.getCode() == KeyCode.ESCAPE) {
            drag.cancel();
            event.consume();
          }
        });
  }

  public Region node() {
    return node;
  }

  /** Puts a letter before the number, such as its axis. */
  public NumberField withLetter(String letter) {
    node.getStyleClass().add("lettered");
    return with(
        Controls.label(letter, "letter", "letter-" + letter.toLowerCase(Locale.ROOT)),
        Pos.CENTER_LEFT);
  }

  public NumberField withUnit(String unit) {
    return with(Controls.label(unit, "unit"), Pos.CENTER_RIGHT);
  }

  private NumberField with(Label label, Pos side) {
    label.setMouseTransparent(true);
    StackPane.setAlignment(label, side);
    node.getChildren().add(label);
    return this;
  }

  /** {@code isMixed} is whether the selected nodes differ in this number. */
  public void show(double value, boolean isMixed) {
    text.show(isMixed ? "" : Decimals.shown(value));
  }

  private void press(MouseEvent event) {
    if (event.getButton() == MouseButton.PRIMARY && !text.field().isFocused()) {
      // Taking the focus commits any other field, and brings Escape here.
      node.requestFocus();
      pressed = true;
      lastX = event.getSceneX();
      dragged = 0;
      event.consume();
    }
  }

  private void drag(MouseEvent event) {
    if (!pressed) {
      return;
    }
    event.consume();
    if (drag == null && Math.abs(event.getSceneX() - lastX) > CLICK_REACH) {
      drag = editor.history().beginDrag();
    }
    if (drag != null) {
      dragged += (event.getSceneX() - lastX) * perPixel * (event.isShiftDown() ? 0.1 : 1);
      lastX = event.getSceneX();
      drag.update(
          change.apply(new NumberChange(SetField.Operation.ADD, Decimals.rounded(dragged))));
    }
  }

  private void release(MouseEvent event) {
    if (!pressed) {
      return;
    }
    event.consume();
    pressed = false;
    if (drag == null) {
      text.field().requestFocus();
      text.field().selectAll();
    } else {
      drag.commit();
      drag = null;
    }
  }
}
