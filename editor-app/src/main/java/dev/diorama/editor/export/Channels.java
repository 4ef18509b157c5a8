package dev.diorama.editor.export;

import dev.diorama.assets.json.Field;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import java.util.List;

/** An animation's channels, taken one at a time. */
final class Channels {
  private Channels() {}

  /** An animation of this channel alone, so that its target can be renumbered. */
  static JsonObject alone(Field channel) {
    return JsonObject.EMPTY.with("channels", new Json.Array(List.of(channel.object())));
  }

  static Field only(JsonObject alone) {
    return Field.of("", alone).get("channels").elements().getFirst();
  }

  /** The property that it animates, whether it names it directly or by a pointer. */
  static String property(Field channel) {
    JsonObject target = channel.get("target").object();
    String pointer = target.object("extensions").object("KHR_animation_pointer").text("pointer");
    return pointer.isEmpty()
        ? target.text("path")
        : pointer.substring(pointer.lastIndexOf('/') + 1);
  }

  static boolean moves(Field channel) {
    return List.of("translation", "rotation", "scale").contains(property(channel));
  }
}
