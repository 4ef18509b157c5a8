package dev.diorama.editor.document;

import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A copy holds all its values itself, and its defaults are those of its template row. It overrides
 * whatever differs, so no record of overrides is kept that could go stale.
 */
public final class Defaults {
  /** The objects that are followed member by member, each inside the one before. */
  private static final List<String> OPEN = List.of(ExtrasValue.EXTRAS, ExtrasValue.OURS);

  private Defaults() {}

  /** The JSON of the node's template row; empty if it is no copy. */
  public static JsonObject of(Document document, int node) {
    int template = document.template(node);
    return template < 0 ? JsonObject.EMPTY : document.nodes().rest(template);
  }

  /** What becomes of a copy's JSON when its template's changes: it keeps only its overrides. */
  public static Function<JsonObject, JsonObject> following(JsonObject old, JsonObject fresh) {
    return new IdentityMemo<>(own -> follow(own, old, fresh, 0));
  }

  private static JsonObject follow(JsonObject own, JsonObject old, JsonObject fresh, int depth) {
    if (own.equals(old)) {
      return fresh;
    }
    if (old.equals(fresh)) {
      return own;
    }
    Set<String> all = new LinkedHashSet<>(own.keys());
    all.addAll(fresh.keys());
    List<String> keys = new ArrayList<>();
    List<Json> values = new ArrayList<>();
    for (String key : all) {
      Json value = member(key, own, old, fresh, depth);
      if (value != null) {
        keys.add(key);
        values.add(value);
      }
    }
    return JsonObject.of(keys, values);
  }

  private static @Nullable Json member(
      String key, JsonObject own, JsonObject old, JsonObject fresh, int depth) {
    Json mine = own.get(key);
    if (Objects.equals(mine, old.get(key))) {
      return fresh.get(key);
    }
    if (OPEN.indexOf(key) == depth && (mine == null || mine instanceof JsonObject)) {
      JsonObject inner = follow(own.object(key), old.object(key), fresh.object(key), depth + 1);
      return inner.isEmpty() ? null : inner;
    }
    return mine;
  }
}
