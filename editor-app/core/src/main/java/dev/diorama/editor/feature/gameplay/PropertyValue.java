package dev.diorama.editor.feature.gameplay;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.NumberType;
import dev.diorama.editor.value.SimpleType;
import dev.diorama.editor.value.ValueType;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;

/** A property's value, which is any JSON. */
enum PropertyValue implements ValueType<Json> {
  TYPE;

  @Override
  public String description() {
    return SimpleType.ANY.description();
  }

  @Override
  public Json write(Json value, Naming naming) {
    return value;
  }

  @Override
  public Json read(JsonCursor json, Naming naming) {
    return SimpleType.ANY.read(json, naming);
  }

  /** A whole number stays one if the result is. What is no number stays as it is. */
  @Override
  public Json combined(Json value, Json operand, DoubleBinaryOperator operation) {
    if (value instanceof Json.Array(List<Json> own)
        && operand instanceof Json.Array(List<Json> other)
        && own.size() == other.size()) {
      return Json.array(
          IntStream.range(0, own.size())
              .mapToObj(i -> combined(own.get(i), other.get(i), operation)));
    }
    if (!(value instanceof Json.Numeral own && operand instanceof Json.Numeral other)) {
      return value;
    }
    double result = NumberType.ANY.combined(own.value(), other.value(), operation);
    boolean isWhole = PropertyType.of(own) == PropertyType.WHOLE;
    if (isWhole && Math.max(Math.abs(own.value()), Math.abs(result)) >= 0x1p53) {
      throw new Refusal(
          "%s is too large to work with, and would lose digits. Type the new value instead."
              .formatted(own.digits()));
    }
    return isWhole && result == Math.rint(result)
        ? Json.of((long) result)
        : new Json.Numeral(Double.toString(result));
  }
}
