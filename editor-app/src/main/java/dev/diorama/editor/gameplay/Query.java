package dev.diorama.editor.gameplay;

import dev.diorama.assets.column.Once;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Finds nodes by their names and gameplay data, in any case. A node must hold every word: in its
 * name, or in a property's name or value. {@code key=value} asks for just that, and {@code key=}
 * for any value. For one thread.
 */
public final class Query {
  private final List<String> words;
  private final Once<JsonObject, List<String>> unmet = new Once<>(this::notIn);

  public Query(String typed) {
    words = List.of(typed.strip().toLowerCase(Locale.ROOT).split("\\s+", -1));
  }

  public boolean matches(String name, JsonObject node) {
    List<String> left = node.isEmpty() ? words : unmet.apply(node);
    String lower = name.toLowerCase(Locale.ROOT);
    for (String word : left) {
      if (!lower.contains(word)) {
        return false;
      }
    }
    return true;
  }

  private List<String> notIn(JsonObject node) {
    List<String> left = new ArrayList<>(words);
    JsonObject extras = node.object(Extra.EXTRAS);
    for (int i = 0; i < extras.size(); i++) {
      if (!extras.key(i).equals(Extra.OURS)) {
        strike(left, extras.key(i).toLowerCase(Locale.ROOT), extras.value(i));
      }
    }
    Json bare = Extra.nameless(node);
    if (bare != null) {
      strike(left, "", bare);
    }
    for (Role role : Role.values()) {
      if (role.isOf(node)) {
        left.removeIf(role.word()::contains);
      }
    }
    // Only when asked for by its key: "box" should find the boxes, not all that collides as one.
    Collision collision = Collision.in(node);
    if (collision != null) {
      left.removeIf(word -> asksFor(word, Extra.COLLISION.key(), collision.word()));
    }
    return left;
  }

  private static void strike(List<String> left, String key, Json value) {
    switch (value) {
      case JsonObject object ->
          object.forEach((inner, its) -> strike(left, inner.toLowerCase(Locale.ROOT), its));
      case Json.Array array -> array.items().forEach(item -> strike(left, key, item));
      default -> {}
    }
    String text =
        switch (value) {
          case Json.Text(String own) -> own.toLowerCase(Locale.ROOT);
          case Json.Numeral(String digits) -> digits;
          case Json.Literal word -> word.name().toLowerCase(Locale.ROOT);
          default -> "";
        };
    left.removeIf(word -> key.contains(word) || text.contains(word) || asksFor(word, key, text));
  }

  /** A value counts up to its first space, which cannot be typed in a word, and 2 is 2.0. */
  private static boolean asksFor(String word, String key, String value) {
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
