package dev.diorama.editor.feature.gameplay;

import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.ExtrasValue;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds nodes by their names and gameplay data, in any case. A node must contain every word: in its
 * name, or in a property's name or value. {@code key=value} asks for just that, and {@code key=}
 * for any value. {@code key>2} compares numbers. For one thread.
 */
public final class SearchQuery {

  private static final Pattern COMPARISON = Pattern.compile("([<>])(=?)(-?\\d+([.,]\\d+)?)");

  private final Word[] words;

  /** Many nodes share their JSON, so it remembers which contained it. */
  private record Word(String text, Function<JsonObject, Boolean> isIn) {
    Word(String text) {
      this(text, new IdentityMemo<>(node -> contains(node, text)));
    }
  }

  public SearchQuery(String typed) {
    words =
        Stream.of(lower(typed.strip()).replaceAll("\\s*([<>]=?)\\s*", "$1").split("\\s+", -1))
            .map(Word::new)
            .toArray(Word[]::new);
  }

  public boolean matches(String name, JsonObject node) {
    for (Word word : words) {
      if (!lower(name).contains(word.text) && (node.isEmpty() || !word.isIn.apply(node))) {
        return false;
      }
    }
    return true;
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  private static boolean contains(JsonObject node, String word) {
    Json bare = ExtrasValue.nameless(node);
    if (bare != null) {
      return contains("", bare, word);
    }
    JsonObject extras = node.object(ExtrasValue.EXTRAS);
    for (int i = 0; i < extras.size(); i++) {
      if (extras.key(i).equals(ExtrasValue.OURS)
          ? oursContains(node, word)
          : contains(lower(extras.key(i)), extras.value(i), word)) {
        return true;
      }
    }
    return false;
  }

  private static boolean oursContains(JsonObject node, String word) {
    if (ExtrasValue.ROLE.in(node) instanceof Json.Text(String role) && role.contains(word)) {
      return true;
    }
    // Only when asked for by its key: "box" should find the boxes, not all that collides as one.
    Collision collision = word.startsWith(ExtrasValue.COLLISION.key()) ? Collision.in(node) : null;
    return collision != null && equalsQuery(word, ExtrasValue.COLLISION.key(), collision.word());
  }

  private static boolean contains(String key, Json value, String word) {
    if (value instanceof Json.Text text) {
      return contains(key, lower(text.value()), word);
    }
    if (value instanceof Json.Numeral number) {
      return contains(key, number.digits(), word) || compares(word, key, number.value());
    }
    if (value instanceof JsonObject object) {
      return contains(key, "", word)
          || IntStream.range(0, object.size())
              .anyMatch(i -> contains(lower(object.key(i)), object.value(i), word));
    }
    if (value instanceof Json.Array array) {
      return contains(key, "", word)
          || array.items().stream().anyMatch(item -> contains(key, item, word));
    }
    return contains(key, lower(value.toString()), word);
  }

  private static boolean contains(String key, String value, String word) {
    return key.contains(word) || value.contains(word) || equalsQuery(word, key, value);
  }

  private static boolean compares(String word, String key, double value) {
    Matcher asked =
        word.startsWith(key) ? COMPARISON.matcher(word).region(key.length(), word.length()) : null;
    if (asked == null || !asked.matches()) {
      return false;
    }
    double limit = Double.parseDouble(asked.group(3).replace(',', '.'));
    return value == limit ? !asked.group(2).isEmpty() : value > limit == asked.group(1).equals(">");
  }

  /** A value counts up to its first space, which cannot be typed in a word, and 2 is 2.0. */
  private static boolean equalsQuery(String word, String key, String value) {
    if (!word.startsWith(key) || !word.startsWith("=", key.length())) {
      return false;
    }
    int length = word.length() - key.length() - 1;
    return length == 0
        || (word.regionMatches(key.length() + 1, value, 0, length)
            && (value.length() == length
                || value.charAt(length) == ' '
                || value.substring(length).equals(".0")));
  }
}
