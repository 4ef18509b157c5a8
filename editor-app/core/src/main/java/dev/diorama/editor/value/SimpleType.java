package dev.diorama.editor.value;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Rgba;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A type that is no more than a conversion to JSON and back. Each constant is compared by identity.
 */
public record SimpleType<T>(
    String description,
    BiFunction<T, Naming, Json> writer,
    BiFunction<JsonCursor, Naming, T> reader,
    @Nullable T empty)
    implements ValueType<T> {
  public static final SimpleType<Boolean> SWITCH =
      new SimpleType<>("true or false", (on, _) -> Json.of(on), (json, _) -> json.isTrue(), false);

  public static final SimpleType<String> TEXT =
      new SimpleType<>("text", (text, _) -> Json.of(text), (json, _) -> json.text(), "");

  public static final SimpleType<Path> PATH =
      new SimpleType<>(
          "a path",
          (file, naming) -> naming.nameFile(file),
          (json, naming) -> naming.findFile(json),
          null);

  public static final SimpleType<Json> ANY =
      new SimpleType<>(
          "any JSON",
          (json, _) -> json,
          (json, _) -> Objects.requireNonNullElse(json.value(), Json.Literal.NULL),
          Json.Literal.NULL);

  public static final SimpleType<JsonObject> OBJECT =
      new SimpleType<>(
          "an object", (json, _) -> json, (json, _) -> json.object(), JsonObject.EMPTY);

  /** A hash or an id of 64 bits, which a JSON number cannot hold. */
  public static final SimpleType<Long> HEX =
      new SimpleType<>(
          "16 hexadecimal digits",
          (bits, _) -> Json.of(HexFormat.of().toHexDigits(bits)),
          (json, _) -> hex(json),
          null);

  public static final SimpleType<Rgba> COLOUR =
      new SimpleType<>(
          "\"#rrggbb\" or \"#rrggbbaa\" in sRGB, or [r, g, b] or [r, g, b, a] in linear light",
          (colour, _) ->
              Json.array(
                  Stream.of(colour.red(), colour.green(), colour.blue(), colour.alpha())
                      .map(part -> Json.of(Decimals.widened(part)))),
          (json, _) -> colour(json),
          Rgba.WHITE);

  /** One that has no alpha. It takes any colour, and drops that. */
  public static final SimpleType<Rgba> OPAQUE_COLOUR =
      new SimpleType<>(
          "\"#rrggbb\" in sRGB, or [r, g, b] in linear light",
          (colour, _) ->
              Json.array(
                  Stream.of(colour.red(), colour.green(), colour.blue())
                      .map(part -> Json.of(Decimals.widened(part)))),
          (json, _) -> colour(json).withAlpha(1),
          Rgba.WHITE);

  @Override
  public Json write(T value, Naming naming) {
    return writer.apply(value, naming);
  }

  @Override
  public T read(JsonCursor json, Naming naming) {
    return reader.apply(json, naming);
  }

  private static long hex(JsonCursor json) {
    String digits = json.text();
    if (digits.length() != 16 || !digits.chars().allMatch(HexFormat::isHexDigit)) {
      throw json.mustBe(HEX.description);
    }
    return HexFormat.fromHexDigitsToLong(digits);
  }

  private static Rgba colour(JsonCursor json) {
    if (json.value() instanceof Json.Text(String text) && text.matches("#(\\p{XDigit}{2}){3,4}")) {
      Rgba opaque = Rgba.ofSrgb(HexFormat.fromHexDigits(text, 1, 7));
      return text.length() == 7
          ? opaque
          : opaque.withAlpha(HexFormat.fromHexDigits(text, 7, 9) / 255f);
    }
    if (json.value() instanceof Json.Array
        && json.elements().stream().allMatch(part -> part.number() >= 0 && part.number() <= 1)) {
      return json.elements().size() == 3 ? Rgba.opaque(json, 1) : Rgba.of(json);
    }
    throw json.mustBe(COLOUR.description + ", from 0 to 1");
  }
}
