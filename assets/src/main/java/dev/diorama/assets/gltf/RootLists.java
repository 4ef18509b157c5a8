package dev.diorama.assets.gltf;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;

/** Takes the lists that a model keeps in tables out of a file's root object. */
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
      rest = rest.withAt(kind.path(), null);
    }
    JsonObject buffer =
        JsonObject.merge(
            root.get("buffers").elements().stream()
                .map(each -> Meshopt.strip(each.object()).without("uri", "byteLength"))
                .toList());
    return rest.with(BUFFER, buffer.isEmpty() ? null : buffer);
  }
}
