package dev.diorama.editor.feature.gameplay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.editor.document.NodeLinks;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How a property is edited. It is read off the value, so a file holds nothing but plain JSON. */
public enum PropertyType {
  TEXT("Text", Json.of("")),
  /** Always written with a point, which tells it from a whole number. */
  NUMBER("Number", Json.of(0f)),
  WHOLE("Whole number", Json.of(0)),
  SWITCH("On or off", Json.of(false)),
  /** A text like {@code #ff8800}, which three.js and Godot both make a colour of. */
  COLOUR("Colour", Json.of("#ffffff")),
  VECTOR("Three numbers", Json.array(0, 0, 0)),
  NODE("Another node", NodeLinks.to(-1)),
  /** Any other value, and a text that does not fit on one line. */
  JSON("List or object", JsonObject.EMPTY);

  private static final Pattern HEX = Pattern.compile("#\\p{XDigit}{6}");
  private static final Pattern DIGITS = Pattern.compile("[-+]?\\d{1,300}");
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

  private final String title;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Json blank;

  PropertyType(String title, Json blank) {
    this.title = title;
    this.blank = blank;
  }

  public String title() {
    return title;
  }

  /** The value of a new property. */
  public Json blank() {
    return blank;
  }

  public static PropertyType of(Json value) {
    return switch (value) {
      case Json.Text(String text) when HEX.matcher(text).matches() -> COLOUR;
      case Json.Text(String text) when text.chars().noneMatch(Character::isISOControl) -> TEXT;
      case Json.Numeral(String digits) when DIGITS.matcher(digits).matches() -> WHOLE;
      case Json.Numeral number when Double.isFinite(number.value()) -> NUMBER;
      case Json.Literal word when word != Json.Literal.NULL -> SWITCH;
      case Json.Array(List<Json> items)
          when items.size() == 3 && items.stream().allMatch(Json.Numeral.class::isInstance) ->
          VECTOR;
      case JsonObject link when NodeLinks.isLink(link) -> NODE;
      default -> JSON;
    };
  }

  /** A value as a field shows it, on one line. */
  public static String show(Json value) {
    if (value instanceof Json.Text(String text) && of(value) != JSON) {
      return text;
    }
    // The one control character that JSON lets stand, and that a text field would drop.
    return JsonText.write(value).replace("\u007f", "\\u007f");
  }

  /** The value that was typed into a field of this type. A number may have a decimal comma. */
  public Json parse(String typed) {
    return read(typed)
        .orElseThrow(() ->
            new Refusal(
                "“%s” is not %s."
                    .formatted(
                        typed,
                        switch (this) {
                          case WHOLE -> "a whole number. The property's menu changes its type";
                          case JSON, VECTOR -> "JSON, such as [1, 2] or {\"key\": \"text\"}";
                          default -> "a " + title.toLowerCase(Locale.ROOT);
                        })));
  }

  private Optional<Json> read(String typed) {
    Optional<String> number = Optional.of(typed.strip().replace(',', '.').replace('−', '-'));
    return switch (this) {
      case TEXT -> Optional.of(Json.of(typed));
      case NUMBER ->
          number
              .filter(DECIMAL.asMatchPredicate())
              .map(Double::valueOf)
              .filter(Double::isFinite)
              .map(value -> new Json.Numeral(value.toString()));
      case WHOLE ->
          number
              .filter(DIGITS.asMatchPredicate())
              .map(digits -> new Json.Numeral(new BigInteger(digits).toString()));
      case SWITCH ->
          Optional.of(
              Json.of(
                  !Set.of("", "0", "0.0", "false", "off", "no", "null")
                      .contains(typed.strip().toLowerCase(Locale.ROOT))));
      case COLOUR -> Optional.of(typed.strip()).filter(HEX.asMatchPredicate()).map(Json::of);
      case VECTOR -> json(typed).filter(value -> of(value) == VECTOR);
      case NODE -> Optional.empty();
      case JSON -> json(typed).filter(value -> !NodeLinks.isLink(value));
    };
  }

  private static Optional<Json> json(String typed) {
    try {
      return JsonText.parse(
          Blob.of(typed.getBytes(UTF_8)),
          JsonText.Nesting.VALUE,
          parser -> Optional.of(JsonText.read(parser)).filter(_ -> parser.nextToken() == null));
    } catch (Refusal _) {
      return Optional.empty();
    }
  }

  /** The value of this type that is most like another; a blank one if none is. */
  public Json convert(Json value) {
    boolean numeric = this == NUMBER || this == WHOLE;
    if (of(value) == this) {
      return value;
    } else if (numeric && of(value) == SWITCH) {
      return parse(value == Json.Literal.TRUE ? "1" : "0");
    } else if (this == WHOLE && read(show(value)).isEmpty()) {
      return rounded((Json.Numeral) NUMBER.convert(value));
    } else if (of(value) == NODE) {
      return blank;
    } else if (this == JSON) {
      return json(show(value))
          .filter(read -> of(read) == JSON)
          .orElse(Json.array(Stream.of(value)));
    }
    return read(show(value)).orElse(blank);
  }

  private static Json rounded(Json.Numeral number) {
    return new Json.Numeral(
        BigDecimal.valueOf(number.value()).setScale(0, RoundingMode.HALF_UP).toPlainString());
  }
}
