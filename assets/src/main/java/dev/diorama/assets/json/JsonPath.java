package dev.diorama.assets.json;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of places in a JSON object, such as {@code channels/*!/target/node}. A star stands for
 * any element, or for any text at either end of a member's name. When a value is removed, the step
 * marked with "!" goes with it. An array below that step counts as removed once it has lost all its
 * elements.
 */
public final class JsonPath {
  private record Segment(String text, boolean anyStart, boolean anyEnd) {
    static Segment of(String pattern) {
      return new Segment(pattern.replace("*", ""), pattern.startsWith("*"), pattern.endsWith("*"));
    }

    boolean matches(String key) {
      if (anyStart) {
        return anyEnd ? key.contains(text) : key.endsWith(text);
      }
      return key.equals(text);
    }
  }

  private final List<Segment> steps = new ArrayList<>();
  private final int removable;

  public JsonPath(String pattern) {
    int marked = -1;
    for (String step : pattern.split("/", -1)) {
      marked = step.endsWith("!") ? steps.size() : marked;
      steps.add(Segment.of(step.replace("!", "")));
    }
    removable = marked < 0 ? steps.size() - 1 : marked;
  }

  /**
   * The object with each value at this path replaced, or removed where {@code change} gives null.
   * If every value is given back as it was, so is the object.
   */
  public JsonObject rewrite(JsonCursor object, Function<JsonCursor, @Nullable Json> change) {
    return rewrite(object, 0, change) instanceof JsonObject result ? result : JsonObject.EMPTY;
  }

  /**
   * False if the object has no value at this path. It is a far quicker test than {@link #rewrite}.
   */
  public boolean mayOccurIn(JsonObject object) {
    return mayOccurIn(object, 0);
  }

  private boolean mayOccurIn(Json value, int depth) {
    if (depth == steps.size()) {
      return true;
    }
    Segment step = steps.get(depth);
    if (value instanceof JsonObject object) {
      for (int i = 0; i < object.size(); i++) {
        if (step.matches(object.key(i)) && mayOccurIn(object.value(i), depth + 1)) {
          return true;
        }
      }
      return false;
    }
    return value instanceof Json.Array && step.text().isEmpty();
  }

  @SuppressWarnings("ReferenceEquality")
  private @Nullable Json rewrite(
      JsonCursor at, int depth, Function<JsonCursor, @Nullable Json> change) {
    if (depth == steps.size()) {
      return at.exists() ? change.apply(at) : at.value();
    }
    Segment step = steps.get(depth);
    if (at.value() instanceof JsonObject object) {
      @Nullable Json @Nullable [] changed = null;
      for (int i = 0; i < object.size(); i++) {
        if (step.matches(object.key(i))) {
          Json after =
              rewrite(new JsonCursor(at, object.key(i), object.value(i)), depth + 1, change);
          if (after == null && depth > removable) {
            return null;
          }
          if (after != object.value(i)) {
            changed = changed == null ? object.values() : changed;
            changed[i] = after;
          }
        }
      }
      return changed == null ? object : object.withValues(changed);
    }
    if (at.value() instanceof Json.Array array && step.text().isEmpty()) {
      List<Json> items = null;
      for (int i = 0; i < array.items().size(); i++) {
        Json before = array.items().get(i);
        Json after = rewrite(new JsonCursor(at, i, before), depth + 1, change);
        if (items == null && after != before) {
          items = new ArrayList<>(array.items().subList(0, i));
        }
        if (items != null && after != null) {
          items.add(after);
        }
      }
      return items == null
          ? array
          : items.isEmpty() && depth > removable ? null : new Json.Array(items);
    }
    return at.value();
  }
}
