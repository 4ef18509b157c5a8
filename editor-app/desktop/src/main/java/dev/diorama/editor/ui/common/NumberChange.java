package dev.diorama.editor.ui.common;

import dev.diorama.assets.Decimals;
import dev.diorama.editor.document.SetField;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What was typed or dragged in a number field: a new value, or a change to each node's own. */
public record NumberChange(SetField.Operation operation, double operand) {
  private static final Pattern CHANGE = Pattern.compile("\\s*([-+*/])=(.*)");

  /** A number, or one after {@code +=}, {@code -=}, {@code *=} or {@code /=}. */
  public static Optional<NumberChange> parse(String typed) {
    Matcher change = CHANGE.matcher(typed);
    if (!change.matches()) {
      return Formatting.parse(typed)
          .map(number -> new NumberChange(SetField.Operation.SET, number));
    }
    return Formatting.parse(change.group(2))
        .map(number ->
            switch (change.group(1)) {
              case "+" -> new NumberChange(SetField.Operation.ADD, number);
              case "-" -> new NumberChange(SetField.Operation.ADD, -number);
              case "*" -> new NumberChange(SetField.Operation.MULTIPLY, number);
              default -> new NumberChange(SetField.Operation.MULTIPLY, 1 / number);
            })
        .filter(parsed -> Float.isFinite((float) parsed.operand));
  }

  public boolean isRelative() {
    return operation != SetField.Operation.SET;
  }

  public double applyTo(double value) {
    return switch (operation) {
      case SET -> operand;
      case ADD -> Decimals.rounded(value + operand);
      case MULTIPLY -> Decimals.rounded(value * operand);
    };
  }
}
