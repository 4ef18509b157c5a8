package dev.diorama.editor.value;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonText;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleFunction;

/**
 * A number within a range.
 *
 * @param step how much it changes for each pixel that it is dragged
 * @param narrow from a double to the Java type
 */
public record NumberType<N extends Number>(
    double min, double max, String unit, double step, boolean whole, DoubleFunction<N> narrow)
    implements ValueType<N> {
  public static final NumberType<Double> ANY =
      ofDouble(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, "", 0.01);

  public static NumberType<Double> ofDouble(double min, double max, String unit, double step) {
    return new NumberType<>(min, max, unit, step, false, number -> number);
  }

  public static NumberType<Float> ofFloat(double min, double max, String unit, double step) {
    return new NumberType<>(min, max, unit, step, false, number -> (float) number);
  }

  public static NumberType<Integer> ofInt(double min, double max, String unit, double step) {
    return new NumberType<>(min, max, unit, step, true, number -> (int) Math.rint(number));
  }

  /** A float as the decimal that it stands for. */
  public static double widened(Number number) {
    return number instanceof Float narrow ? Decimals.widened(narrow) : number.doubleValue();
  }

  /** The nearest in range. */
  public N of(double number) {
    return narrow.apply(
        Math.clamp(number, Math.max(min, -Float.MAX_VALUE), Math.min(max, Float.MAX_VALUE)));
  }

  public NumberType<N> unbounded() {
    return new NumberType<>(ANY.min, ANY.max, unit, step, whole, narrow);
  }

  @Override
  public String description() {
    String low = JsonText.write(Json.of(min));
    String high = JsonText.write(Json.of(max));
    String range =
        Double.isFinite(max)
            ? " from %s to %s".formatted(low, high)
            : Double.isFinite(min) ? " from %s up".formatted(low) : "";
    return (whole ? "a whole number" : "a number")
        + range
        + (unit.isEmpty() ? "" : " (" + unit + ")");
  }

  @Override
  public Json write(N value, Naming naming) {
    return Json.of(widened(value));
  }

  @Override
  public N read(JsonCursor json, Naming naming) {
    double number = whole ? json.integer() : json.precise();
    if (number < min || number > max) {
      throw json.mustBe(description());
    }
    return narrow.apply(number);
  }

  @Override
  public N clamped(N value) {
    return of(value.doubleValue());
  }

  @Override
  public N combined(N value, N operand, DoubleBinaryOperator operation) {
    return of(Decimals.rounded(operation.applyAsDouble(widened(value), widened(operand))));
  }
}
