package dev.diorama.editor.value;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON merge patches, as in RFC 7386: null removes a member. Where there is none to remove, it is a
 * value.
 */
public final class JsonPatch {
  private JsonPatch() {}

  public static JsonObject between(JsonObject from, JsonObject to) {
    Map<String, Json> patch = new LinkedHashMap<>();
    to.forEach((key, value) -> {
      Json old = from.get(key);
      if (!value.equals(old)) {
        patch.put(
            key,
            old instanceof JsonObject before && value instanceof JsonObject after
                ? between(before, after)
                : value);
      }
    });
    from.forEach((key, old) -> {
      if (!to.has(key)) {
        patch.put(key, Json.Literal.NULL);
      }
    });
    return JsonObject.of(patch);
  }

  public static JsonObject apply(JsonObject to, JsonObject patch) {
    JsonObject result = to;
    for (int i = 0; i < patch.size(); i++) {
      Json old = to.get(patch.key(i));
      Json value = patch.value(i);
      result =
          result.with(
              patch.key(i),
              old instanceof JsonObject before && value instanceof JsonObject inner
                  ? apply(before, inner)
                  : old != null && value == Json.Literal.NULL ? null : value);
    }
    return result;
  }

  /** The value at a path of members' names, if there is one. */
  public static @Nullable Json at(@Nullable Json json, List<String> path) {
    return path.isEmpty()
        ? json
        : json instanceof JsonObject object
            ? at(object.get(path.getFirst()), path.subList(1, path.size()))
            : null;
  }

  /** With the value at such a path set, or for null removed. */
  public static @Nullable Json withAt(
      @Nullable Json json, List<String> path, @Nullable Json value) {
    if (path.isEmpty()) {
      return value;
    }
    JsonObject object = json instanceof JsonObject own ? own : JsonObject.EMPTY;
    JsonObject changed =
        object.with(
            path.getFirst(),
            withAt(object.get(path.getFirst()), path.subList(1, path.size()), value));
    return changed.isEmpty() ? null : changed;
  }
}
