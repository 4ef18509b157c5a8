package dev.diorama.editor.feature.transform;

import dev.diorama.editor.tool.ToolController;
import java.util.Optional;

/** A number as it is typed during a transform. A minus at any point turns its sign over. */
record TypedNumber(boolean negative, String digits) {
  static final TypedNumber NOTHING = new TypedNumber(false, "");

  /** Enough for a millimetre at 10,000 km. */
  private static final int LONGEST = 12;

  TypedNumber after(char key) {
    if (key == '-') {
      return new TypedNumber(!negative, digits);
    }
    if (key == ToolController.BACKSPACE) {
      return digits.isEmpty()
          ? NOTHING
          : new TypedNumber(negative, digits.substring(0, digits.length() - 1));
    }
    String longer = digits + (key == ',' ? '.' : key);
    return longer.length() <= LONGEST && longer.matches("\\d*\\.?\\d*")
        ? new TypedNumber(negative, longer)
        : this;
  }

  Optional<Double> value() {
    return digits.isEmpty()
        ? Optional.empty()
        : Optional.of(Double.parseDouble((negative ? "-0" : "0") + digits));
  }

  String text() {
    return (negative ? "-" : "") + digits;
  }
}
