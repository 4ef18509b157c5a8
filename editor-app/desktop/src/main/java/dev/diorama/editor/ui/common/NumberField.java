package dev.diorama.editor.ui.common;

import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.History;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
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
  private final Function<UnaryOperator<Double>, Edit> change;
  private final CommitField text;
  private final StackPane node;
  private History.@Nullable Drag drag;
  private boolean pressed;
  private double lastX;
  private double dragged;
  private double shown;
  private boolean mixed;

  /**
   * Makes a field that is marked with a letter.
   *
   * @param change the edit that puts each selected node's number through a function
   */
  public NumberField(
      WindowContext desk,
      String name,
      String letter,
      double perPixel,
      Function<UnaryOperator<Double>, Edit> change) {
    this.editor = desk.editor();
    this.perPixel = perPixel;
    this.change = change;
    text = CommitField.ofNumber(desk, name + " " + letter, typed -> editor.apply(finite(typed)));
    TextField field = text.field();
    field.setId(Formatting.slug(name + " " + letter));
    field.setPrefColumnCount(1);
    field.setPromptText("mixed");
    Label mark = Controls.label(letter, "letter", "letter-" + letter.toLowerCase(Locale.ROOT));
    mark.setMouseTransparent(true);
    node = Controls.growing(Controls.styled(new StackPane(field, mark), "number-field"));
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

  public void show(double value) {
    shown = value;
    text.show(mixed ? "" : Formatting.number(value));
  }

  /** Whether the selected nodes differ in this number. */
  public void setMixed(boolean differs) {
    mixed = differs;
    show(shown);
  }

  private Edit finite(UnaryOperator<Double> function) {
    return change.apply(
        value -> Double.isFinite(function.apply(value)) ? function.apply(value) : value);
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
      double by = dragged;
      drag.update(finite(value -> value + by));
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
