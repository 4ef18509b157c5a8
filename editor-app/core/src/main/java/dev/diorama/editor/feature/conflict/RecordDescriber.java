package dev.diorama.editor.feature.conflict;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.GltfComponents;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.spatial.EulerAngles;
import dev.diorama.editor.value.Naming;
import dev.diorama.editor.value.Spelling;
import dev.diorama.editor.value.TupleType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Describes the members and values of stored records as the inspector would, for diffs and
 * conflicts.
 */
public final class RecordDescriber {
  private static final int LONGEST = 100;

  /** Steps of a path that say nothing to a user. */
  private static final Set<String> SILENT =
      Set.of(
          "gltf",
          "value",
          "extensions",
          "pbrMetallicRoughness",
          "layout",
          "diorama",
          "index",
          "export",
          "options");

  private static final Map<String, String> RENAMED =
      Map.of(
          "dabs",
          "painted area",
          "notExported",
          "do not export",
          "baseColorFactor",
          "colour",
          "baseColorTexture",
          "colour map",
          "blob",
          "content",
          "KHR_lights_punctual",
          "light",
          "KHR_node_visibility",
          "visibility",
          "basis",
          "shear");

  private RecordDescriber() {}

  /** Such as "property hp", or "slot 1 texture". */
  public static String field(List<String> path) {
    int extras = path.indexOf(ExtrasValue.EXTRAS);
    if (extras >= 0 && extras + 1 < path.size() && !path.get(extras + 1).equals(ExtrasValue.OURS)) {
      return "property " + String.join(".", path.subList(extras + 1, path.size()));
    }
    if (path.size() > 1 && path.getFirst().equals(Look.COMPONENT.member())) {
      return ((path.get(1).equals("0") ? "" : "slot " + path.get(1) + " ")
          + (path.size() > 2 ? field(path.subList(2, path.size())) : "look"));
    }
    return path.stream()
        .filter(step -> !SILENT.contains(step) && !step.equals(ExtrasValue.EXTRAS))
        .map(step -> RENAMED.getOrDefault(step, Spelling.words(step.replaceFirst("Factor$", ""))))
        .collect(Collectors.joining(" "));
  }

  /** {@code names} gives what a key stands for, and any other text as it is. */
  public static String value(List<String> path, @Nullable Json value, UnaryOperator<String> names) {
    if (path.equals(List.of(GltfComponents.ROTATION.member())) && value instanceof Json.Array) {
      return text(
              Json.array(
                  EulerAngles.of(
                      TupleType.QUATERNION.read(JsonCursor.of("rotation", value), Naming.NONE))),
              names)
          + "°";
    }
    String text = value == null ? "not set" : text(value, names);
    return text.length() <= LONGEST
        ? text
        : value instanceof Json.Array(List<Json> items)
            ? "a list of %,d".formatted(items.size())
            : text.substring(0, LONGEST) + "…";
  }

  private static String text(Json value, UnaryOperator<String> names) {
    return switch (value) {
      case Json.Text(String hash) when hash.matches("\\p{XDigit}{64}") ->
          "data " + hash.substring(0, 7);
      case Json.Text(String text) ->
          names.apply(text).equals(text) ? JsonText.write(value) : names.apply(text);
      case Json.Numeral number ->
          number.digits().contains(".") && Math.abs(number.value()) > 1e-3
              ? JsonText.write(Json.of(Math.rint(number.value() * 1e6) / 1e6))
              : number.digits();
      case Json.Array(List<Json> items) ->
          items.stream().map(item -> text(item, names)).collect(Collectors.joining(", ", "[", "]"));
      case JsonObject object ->
          object.keys().stream()
              .map(key -> key + " " + text(Objects.requireNonNull(object.get(key)), names))
              .collect(Collectors.joining(", ", "(", ")"));
      case Json.Literal.NULL -> "none";
      case Json.Literal.TRUE -> "on";
      case Json.Literal.FALSE -> "off";
    };
  }
}
