package dev.diorama.assets.json;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;

/** An immutable JSON object. Equal objects have the same members in the same order. */
public final class JsonObject implements Json {
  public static final JsonObject EMPTY = new JsonObject(new String[0], new Json[0]);

  /** Up to so many members are searched linearly. */
  private static final int MAX_UNINDEXED = 32;

  // Two arrays and no map: glTF's objects are small, and there can be millions of them.
  private final String[] keys;
  private final Json[] values;

  /** For a wide object, the place of each name. It is made at the first search. */
  private volatile @Nullable Map<String, Integer> places;

  JsonObject(String[] keys, Json[] values) {
    this.keys = keys;
    this.values = values;
  }

  public static JsonObject of(List<String> keys, List<Json> values) {
    return new JsonObject(keys.toArray(String[]::new), values.toArray(Json[]::new));
  }

  /** The members in the map's order. */
  public static JsonObject of(Map<String, ? extends Json> members) {
    return new JsonObject(
        members.keySet().toArray(String[]::new), members.values().toArray(Json[]::new));
  }

  /**
   * Reads the object that the parser has opened, sharing what it can with this one. See {@link
   * JsonText#read(JsonParser, Json)}.
   */
  @SuppressWarnings("ReferenceEquality")
  JsonObject readLike(JsonParser parser) {
    String[] readKeys = keys;
    Json[] readValues = values;
    int size = 0;
    for (String key = parser.nextName(); key != null; key = parser.nextName(), size++) {
      parser.nextToken();
      readKeys =
          size < keys.length && key.equals(keys[size]) && readKeys == keys
              ? keys
              : put(readKeys, keys, size, key);
      Json old = size < values.length ? values[size] : null;
      Json value = JsonText.read(parser, old);
      readValues =
          value == old && readValues == values ? values : put(readValues, values, size, value);
    }
    return size == keys.length && readKeys == keys && readValues == values
        ? this
        : new JsonObject(trimmed(readKeys, size), trimmed(readValues, size));
  }

  /** Sets an item of an array that is copied if it is still the {@code shared} one, or is full. */
  @SuppressWarnings("ReferenceEquality")
  private static <T> T[] put(T[] items, T[] shared, int index, T item) {
    T[] own =
        index == items.length
            ? Arrays.copyOf(items, 2 * index + 1)
            : items == shared ? items.clone() : items;
    own[index] = item;
    return own;
  }

  private static <T> T[] trimmed(T[] items, int size) {
    return items.length == size ? items : Arrays.copyOf(items, size);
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

  /** The value at a path of members' names, with slashes between them, if there is one. */
  public @Nullable Json at(String path) {
    int slash = path.indexOf('/');
    return slash < 0 ? get(path) : object(path.substring(0, slash)).at(path.substring(slash + 1));
  }

  /** This object with the value at such a path set or removed, as by {@link #update}. */
  public JsonObject withAt(String path, @Nullable Json value) {
    int slash = path.indexOf('/');
    if (slash < 0) {
      return with(path, value);
    }
    return value == null && at(path) == null
        ? this
        : update(path.substring(0, slash), inner -> inner.withAt(path.substring(slash + 1), value));
  }

  /** This object, with what it lacks taken from {@code other}, in nested objects too. */
  public JsonObject filledFrom(JsonObject other) {
    return merge(List.of(this, other));
  }

  /** A deep merge: the members of all these objects. Where values differ, the earliest wins. */
  public static JsonObject merge(List<JsonObject> objects) {
    Map<String, List<Json>> members = new LinkedHashMap<>();
    for (JsonObject object : objects) {
      for (String key : object.keys) {
        members
            .computeIfAbsent(key, _ -> new ArrayList<>(2))
            .add(Objects.requireNonNull(object.get(key)));
      }
    }
    return of(
        List.copyOf(members.keySet()),
        members.values().stream().map(JsonObject::mergeValues).toList());
  }

  private static Json mergeValues(List<Json> values) {
    return values.size() > 1 && values.getFirst() instanceof JsonObject
        ? merge(
            values.stream()
                .filter(JsonObject.class::isInstance)
                .map(JsonObject.class::cast)
                .toList())
        : values.getFirst();
  }

  /** This object without these members; itself, if it has none of them. */
  public JsonObject without(String... unwanted) {
    @Nullable Json @Nullable [] kept = null;
    for (String key : unwanted) {
      for (int index = indexOf(key); index >= 0; index--) {
        if (keys[index].equals(key)) {
          kept = kept == null ? values.clone() : kept;
          kept[index] = null;
        }
      }
    }
    return kept == null ? this : withValues(kept);
  }

  /** A copy of the values, to be changed and given to {@link #withValues}. */
  @Nullable Json[] values() {
    return values.clone();
  }

  /** An object of the same names with other values. A null leaves its member out. */
  JsonObject withValues(@Nullable Json[] others) {
    String[] keptKeys = new String[keys.length];
    Json[] keptValues = new Json[keys.length];
    int size = 0;
    for (int index = 0; index < keys.length; index++) {
      Json value = others[index];
      if (value != null) {
        keptKeys[size] = keys[index];
        keptValues[size++] = value;
      }
    }
    return size == keys.length
        ? new JsonObject(keys, keptValues)
        : new JsonObject(Arrays.copyOf(keptKeys, size), Arrays.copyOf(keptValues, size));
  }

  /** Of two members with one name the last counts, as in a browser. */
  private int indexOf(String key) {
    if (keys.length > MAX_UNINDEXED) {
      return places().getOrDefault(key, -1);
    }
    int index = keys.length - 1;
    while (index >= 0 && !keys[index].equals(key)) {
      index--;
    }
    return index;
  }

  private Map<String, Integer> places() {
    Map<String, Integer> known = places;
    if (known == null) {
      known = HashMap.newHashMap(keys.length);
      for (int index = 0; index < keys.length; index++) {
        known.put(keys[index], index);
      }
      places = known;
    }
    return known;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsonObject object
        && Arrays.equals(keys, object.keys)
        && Arrays.equals(values, object.values);
  }

  /** Whether it is equal but for the order of the members, here and in the objects among them. */
  public boolean hasSameMembers(JsonObject other) {
    boolean same = keys.length == other.keys.length;
    for (int i = 0; same && i < keys.length; i++) {
      Json theirs = keys[i].equals(other.keys[i]) ? other.values[i] : other.get(keys[i]);
      same =
          (values[i] instanceof JsonObject inner && theirs instanceof JsonObject theirInner)
              ? inner.hasSameMembers(theirInner)
              : values[i].equals(theirs);
    }
    return same;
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
