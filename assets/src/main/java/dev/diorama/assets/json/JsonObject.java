package dev.diorama.assets.json;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An immutable JSON object. Equal objects have the same members in the same order. */
public final class JsonObject implements Json {
  public static final JsonObject EMPTY = new JsonObject(new String[0], new Json[0]);

  // Two arrays, searched linearly: glTF's objects are small, and there can be millions of them.
  private final String[] keys;
  private final Json[] values;

  JsonObject(String[] keys, Json[] values) {
    this.keys = keys;
    this.values = values;
  }

  public static JsonObject of(List<String> keys, List<Json> values) {
    return new JsonObject(keys.toArray(String[]::new), values.toArray(Json[]::new));
  }

  public boolean isEmpty() {
    return keys.length == 0;
  }

  public int size() {
    return keys.length;
  }

  public String key(int index) {
    return keys[index];
  }

  public Json value(int index) {
    return values[index];
  }

  public List<String> keys() {
    return List.of(keys);
  }

  public void forEach(BiConsumer<String, Json> action) {
    for (int i = 0; i < keys.length; i++) {
      action.accept(keys[i], values[i]);
    }
  }

  public boolean has(String key) {
    return indexOf(key) >= 0;
  }

  public @Nullable Json get(String key) {
    int index = indexOf(key);
    return index < 0 ? null : values[index];
  }

  /** The member if it is an object, else an empty object. */
  public JsonObject object(String key) {
    return get(key) instanceof JsonObject object ? object : EMPTY;
  }

  /** The member if it is a string, else an empty string. */
  public String text(String key) {
    return get(key) instanceof Text text ? text.value() : "";
  }

  /** This object with the member set, or removed if the value is null. */
  public JsonObject with(String key, @Nullable Json value) {
    if (value == null) {
      return without(key);
    }
    int index = indexOf(key);
    int at = index < 0 ? keys.length : index;
    int size = Math.max(keys.length, at + 1);
    JsonObject next = new JsonObject(Arrays.copyOf(keys, size), Arrays.copyOf(values, size));
    next.keys[at] = key;
    next.values[at] = value;
    return next;
  }

  public JsonObject with(String key, String text) {
    return with(key, Json.of(text));
  }

  public JsonObject with(String key, long number) {
    return with(key, Json.of(number));
  }

  /** This object with a member object changed. It is made if absent, and removed if left empty. */
  public JsonObject update(String key, UnaryOperator<JsonObject> change) {
    JsonObject member = change.apply(object(key));
    return with(key, member.isEmpty() ? null : member);
  }

  /** This object, with what it lacks taken from {@code other}, in nested objects too. */
  public JsonObject filledFrom(JsonObject other) {
    Map<String, Json> members = new LinkedHashMap<>();
    forEach(members::put);
    other.forEach((key, value) ->
        members.merge(
            key,
            value,
            (mine, theirs) ->
                mine instanceof JsonObject a && theirs instanceof JsonObject b
                    ? a.filledFrom(b)
                    : mine));
    return of(List.copyOf(members.keySet()), List.copyOf(members.values()));
  }

  public JsonObject without(String... unwanted) {
    JsonObject rest = this;
    for (String key : unwanted) {
      for (int index = rest.indexOf(key); index >= 0; index = rest.indexOf(key)) {
        rest = new JsonObject(omit(rest.keys, index), omit(rest.values, index));
      }
    }
    return rest;
  }

  private static <T> T[] omit(T[] items, int index) {
    T[] fewer = Arrays.copyOf(items, items.length - 1);
    System.arraycopy(items, index + 1, fewer, index, fewer.length - index);
    return fewer;
  }

  /** Of two members with one name the last counts, as in a browser. */
  private int indexOf(String key) {
    int index = keys.length - 1;
    while (index >= 0 && !keys[index].equals(key)) {
      index--;
    }
    return index;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsonObject object
        && Arrays.equals(keys, object.keys)
        && Arrays.equals(values, object.values);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(keys) + Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return JsonText.write(this);
  }
}
