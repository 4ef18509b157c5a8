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
import org.jspecify.annotations.Nullable;

/**
 * Finds nodes by their names and gameplay data, in any case. A node must contain every word: in its
 * name, or in a property's name or value. {@code key=value} asks for just that, and {@code key=}
 * for any value. {@code key>2} compares numbers. For one thread.
 */
public final class SearchQuery {

  private static final Pattern INEQUALITY = Pattern.compile("(.*)([<>])(=?)(-?\\d+([.,]\\d+)?)");

  private final Word[] words;

  public SearchQuery(String typed) {
    words =
        Stream.of(lower(typed.strip()).replaceAll("\\s*([<>]=?)\\s*", "$1").split("\\s+", -1))
            .map(Word::new)
            .toArray(Word[]::new);
  }

  public boolean matches(String name, JsonObject node) {
    String lowerName = lower(name);
    for (Word word : words) {
      if (!lowerName.contains(word.text) && (node.isEmpty() || !word.memo.apply(node))) {
        return false;
      }
    }
    return true;
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  /** A word such as {@code hp>=2}. */
  private record Inequality(String key, boolean isGreater, boolean orEqual, double limit) {
    static @Nullable Inequality parse(String word) {
      Matcher parts = INEQUALITY.matcher(word);
      return parts.matches()
          ? new Inequality(
              parts.group(1),
              parts.group(2).equals(">"),
              !parts.group(3).isEmpty(),
              Double.parseDouble(parts.group(4).replace(',', '.')))
          : null;
    }

    boolean holds(String property, double value) {
      return property.equals(key) && (value == limit ? orEqual : value > limit == isGreater);
    }
  }

  private static final class Word {
    private final String text;
    private final @Nullable Inequality inequality;

    /** Many nodes share their JSON, so it remembers which contained it. */
    private final Function<JsonObject, Boolean> memo = new IdentityMemo<>(this::isIn);

    Word(String text) {
      this.text = text;
      inequality = Inequality.parse(text);
    }

    private boolean isIn(JsonObject node) {
      Json bare = ExtrasValue.nameless(node);
      if (bare != null) {
        return isIn("", bare);
      }
      JsonObject extras = node.object(ExtrasValue.EXTRAS);
      for (int i = 0; i < extras.size(); i++) {
        if (extras.key(i).equals(ExtrasValue.OURS)
            ? isInOurs(node)
            : isIn(lower(extras.key(i)), extras.value(i))) {
          return true;
        }
      }
      return false;
    }

    private boolean isInOurs(JsonObject node) {
      if (ExtrasValue.ROLE.in(node) instanceof Json.Text(String role) && role.contains(text)) {
        return true;
      }
      // Only when asked for by its key: "box" should find the boxes, not all that collides as one.
      Collision collision =
          text.startsWith(ExtrasValue.COLLISION.key()) ? Collision.in(node) : null;
      return collision != null && asksFor(ExtrasValue.COLLISION.key(), collision.word());
    }

    private boolean isIn(String key, Json value) {
      return switch (value) {
        case Json.Text(String string) -> isIn(key, lower(string));
        case Json.Numeral number ->
            isIn(key, number.digits())
                || (inequality != null && inequality.holds(key, number.value()));
        case JsonObject object ->
            isIn(key, "")
                || IntStream.range(0, object.size())
                    .anyMatch(i -> isIn(lower(object.key(i)), object.value(i)));
        case Json.Array array ->
            isIn(key, "") || array.items().stream().anyMatch(item -> isIn(key, item));
        default -> isIn(key, lower(value.toString()));
      };
    }

    private boolean isIn(String key, String value) {
      return key.contains(text) || value.contains(text) || asksFor(key, value);
    }

    /** A value counts up to its first space, which cannot be typed in a word, and 2 is 2.0. */
    private boolean asksFor(String key, String value) {
      if (!text.startsWith(key) || !text.startsWith("=", key.length())) {
        return false;
      }
      int length = text.length() - key.length() - 1;
      return length == 0
          || (text.regionMatches(key.length() + 1, value, 0, length)
              && (value.length() == length
                  || value.charAt(length) == ' '
                  || value.substring(length).equals(".0")));
    }
  }
}
