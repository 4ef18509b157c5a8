package dev.diorama.editor.export.godot;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Rgba;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.DoubleStream;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3fc;

/** A property's value in Godot's text formats, {@code .tscn} and {@code .tres}. */
sealed interface GodotValue {
  GodotValue TRUE = new Literal("true");
  GodotValue FALSE = new Literal("false");

  /** As it is written. */
  record Literal(String text) implements GodotValue {}

  /**
   * A resource in another file. Its path starts from the export's data folder, or with {@code
   * res://}.
   */
  record External(String type, String path) implements GodotValue {}

  /** A resource in the same file. Its id follows from its content, unless it has a name. */
  record Embedded(String type, String name, Map<String, GodotValue> properties)
      implements GodotValue {}

  /** Parts that are written one after the other. */
  record Concatenation(List<GodotValue> parts) implements GodotValue {}

  static GodotValue of(int number) {
    return new Literal(Integer.toString(number));
  }

  static GodotValue of(double number) {
    return new Literal(digits(number));
  }

  static GodotValue of(boolean truth) {
    return truth ? TRUE : FALSE;
  }

  static GodotValue of(String text) {
    return new Literal(quoted(text));
  }

  /** Such as {@code Vector3(1, 2, 3)}. */
  static GodotValue call(String type, double... numbers) {
    return call(type, DoubleStream.of(numbers));
  }

  static GodotValue call(String type, DoubleStream numbers) {
    StringJoiner text = new StringJoiner(", ", type + "(", ")");
    numbers.forEach(number ->
        text.add(number == (int) number ? Integer.toString((int) number) : digits(number)));
    return new Literal(text.toString());
  }

  static GodotValue vector(Vector3dc vector) {
    return call("Vector3", vector.x(), vector.y(), vector.z());
  }

  static GodotValue vector(Vector3fc vector) {
    return vector(new Vector3d(vector));
  }

  /** Godot's colours are in sRGB. */
  static GodotValue colour(Rgba linear) {
    return call(
        "Color",
        Rgba.toSrgb(linear.red()),
        Rgba.toSrgb(linear.green()),
        Rgba.toSrgb(linear.blue()),
        linear.alpha());
  }

  static GodotValue transform(Matrix4x3dc m) {
    return call(
        "Transform3D",
        DoubleStream.of(
                m.m00(), m.m10(), m.m20(), m.m01(), m.m11(), m.m21(), m.m02(), m.m12(), m.m22(),
                m.m30(), m.m31(), m.m32())
            .map(Decimals::rounded));
  }

  static GodotValue bytes(byte[] bytes) {
    return new Literal("PackedByteArray(\"" + Base64.getEncoder().encodeToString(bytes) + "\")");
  }

  static GodotValue array(List<GodotValue> items) {
    return joined("[", items, ", ", "]");
  }

  static GodotValue dictionary(Map<String, GodotValue> members) {
    return joined(
        "{",
        members.entrySet().stream()
            .<GodotValue>map(member ->
                new Concatenation(
                    List.of(new Literal(quoted(member.getKey()) + ": "), member.getValue())))
            .toList(),
        ",\n",
        "}");
  }

  /** A whole number stays one, if it fits in 64 bits. */
  static GodotValue of(Json json) {
    return switch (json) {
      case Json.Text(String text) -> of(text);
      case Json.Numeral(String digits)
          when digits.matches("-?\\d+") && new BigInteger(digits).bitLength() < Long.SIZE ->
          new Literal(digits);
      case Json.Numeral number ->
          new Literal(
              Double.isFinite(number.value())
                  ? Double.toString(number.value()).replace('E', 'e')
                  : "null");
      case Json.Literal word -> new Literal(word.name().toLowerCase(Locale.ROOT));
      case Json.Array(List<Json> items) -> array(items.stream().map(GodotValue::of).toList());
      case JsonObject object -> {
        Map<String, GodotValue> members = new LinkedHashMap<>();
        object.forEach((key, value) -> members.put(key, of(value)));
        yield dictionary(members);
      }
    };
  }

  /**
   * On one line, so that no text can pass for a part of the file. Godot's strings cannot hold a
   * zero.
   */
  static String quoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    text.chars()
        .filter(each -> each != 0)
        .forEach(each ->
            quoted.append(
                each == '"' || each == '\\'
                    ? "\\" + (char) each
                    : each == '\n'
                        ? "\\n"
                        : each < ' ' ? "\\u%04x".formatted(each) : Character.toString(each)));
    return quoted.append('"').toString();
  }

  private static GodotValue joined(
      String open, List<GodotValue> items, String separator, String close) {
    List<GodotValue> parts = new ArrayList<>(List.of(new Literal(open)));
    for (GodotValue item : items) {
      parts.add(new Literal(parts.size() == 1 ? "" : separator));
      parts.add(item);
    }
    parts.add(new Literal(close));
    return new Concatenation(parts);
  }

  private static String digits(double number) {
    return Float.isFinite((float) number)
        ? Float.toString((float) number).replace('E', 'e')
        : "0.0";
  }
}
