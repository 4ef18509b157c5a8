package dev.diorama.editor.ui.common;

import java.util.function.Consumer;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/**
 * A field that shows a value of the document, and commits what was typed on Enter or when the focus
 * leaves. Escape takes the typing back. Text that was not changed is never committed.
 */
public final class CommitField {
  private final TextField field = new TextField();
  private final Consumer<String> onCommit;
  private String shown = "";

  /** {@code onDone} hears of Enter and Escape, and should take the focus. */
  public CommitField(String name, Consumer<String> onCommit, Runnable onDone) {
    this.onCommit = onCommit;
    field.setAccessibleText(name);
    field
        .focusedProperty()
        .subscribe((_, focused) -> {
          if (!focused) {
            commit();
          }
        });
    field.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ENTER || event.getCode() == KeyCode.ESCAPE) {
            event.consume();
            if (event.getCode() == KeyCode.ESCAPE) {
              field.setText(shown);
            }
            commit();
            onDone.run();
          }
        });
  }

  /** One that takes a number, or a change such as {@code +=2}. */
  public static CommitField ofNumber(
      WindowContext context, String name, Consumer<NumberChange> onChange) {
    return new CommitField(
        name,
        typed ->
            NumberChange.parse(typed)
                .ifPresentOrElse(
                    onChange,
                    () -> context.notices().tell("“%s” is not a number.".formatted(typed))),
        context.focusViewport());
  }

  public TextField field() {
    return field;
  }

  /** What the user is typing stays, unless the value is another now. */
  public void show(String value) {
    if (!value.equals(shown)) {
      shown = value;
      field.setText(value);
    }
  }

  private void commit() {
    String typed = field.getText();
    if (!typed.equals(shown)) {
      // Reset first: if the edit is refused or changes nothing, no call to show() follows.
      field.setText(shown);
      onCommit.accept(typed);
    }
  }
}
