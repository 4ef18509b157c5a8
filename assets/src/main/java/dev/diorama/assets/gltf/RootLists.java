package dev.diorama.assets.gltf;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the lists that a model keeps in tables out of a file's root object, and puts them back. */
final class RootLists {
  /**
   * Where the root keeps the names, extras and extensions of the file's buffers. Each buffer of an
   * export gets them all.
   */
  static final String BUFFER = "buffers";

  private RootLists() {}

  static JsonObject remove(JsonCursor root) {
    JsonObject rest = root.object().without("scene");
    for (Kind kind : Kind.TABLES) {
      rest = put(rest, kind, null);
    }
    JsonObject buffer =
        JsonObject.merge(
            root.get("buffers").elements().stream()
                .map(each -> Meshopt.strip(each.object()).without("uri", "byteLength"))
                .toList());
    return rest.with(BUFFER, buffer.isEmpty() ? null : buffer);
  }

  /** The root with this kind's list set, or removed if null. */
  static JsonObject put(JsonObject root, Kind kind, @Nullable Json list) {
    return put(root, List.of(kind.path().split("/", -1)), list);
  }

  private static JsonObject put(JsonObject object, List<String> path, @Nullable Json list) {
    return path.size() == 1
        ? object.with(path.getFirst(), list)
        : object.update(path.getFirst(), inner -> put(inner, path.subList(1, path.size()), list));
  }
}
