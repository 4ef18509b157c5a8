package dev.diorama.editor.feature.gameplay;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.References;
import dev.diorama.editor.document.NodeLinks;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.NumberType;
import dev.diorama.editor.value.ReferenceType;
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
    return SimpleType.ANY.description() + ", or {\"dioramaNode\": a node} to name that node";
  }

  @Override
  public Json write(Json value, Naming naming) {
    return NodeLinks.isLink(value)
        ? JsonObject.EMPTY.with(
            References.LINKED_NODE, ReferenceType.NODE.write(NodeLinks.row(value), naming))
        : value;
  }

  @Override
  public Json read(JsonCursor json, Naming naming) {
    return NodeLinks.isLink(json.value())
        ? NodeLinks.to(ReferenceType.NODE.read(json.get(References.LINKED_NODE), naming))
        : SimpleType.ANY.read(json, naming);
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
