package dev.diorama.assets.json;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A JSON pointer into an entry of one of glTF's lists, such as {@code /nodes/3/rotation}.
 *
 * @param list the list's path, without the leading slash
 * @param entry a number, or in a project the text of a key
 * @param property the rest, with its leading slash; empty for the entry itself
 */
public record EntryPointer(String list, Json entry, String property) {
  private static final Pattern SYNTAX =
      Pattern.compile("/([A-Za-z_/]+?)/(?:(\\d{1,9})|(\\p{XDigit}{16}))(/.*|)");

  public static Optional<EntryPointer> parse(String text) {
    Matcher parts = SYNTAX.matcher(text);
    return parts.matches()
        ? Optional.of(
            new EntryPointer(
                parts.group(1),
                parts.group(2) == null ? Json.of(parts.group(3)) : new Json.Numeral(parts.group(2)),
                parts.group(4)))
        : Optional.empty();
  }

  /** The text of a pointer to the same property of another entry. */
  public String to(Json other) {
    return "/"
        + list
        + "/"
        + (other instanceof Json.Text(String key) ? key : JsonText.write(other))
        + property;
  }
}
