package dev.diorama.editor.export;

import dev.diorama.assets.animation.ChannelTarget;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import java.util.List;

/** An animation's channels, taken one at a time. */
final class Channels {
  private Channels() {}

  /** An animation of this channel alone, so that its target can be renumbered. */
  static JsonObject alone(JsonCursor channel) {
    return JsonObject.EMPTY.with("channels", new Json.Array(List.of(channel.object())));
  }

  static JsonCursor only(JsonObject alone) {
    return JsonCursor.of("", alone).get("channels").elements().getFirst();
  }

  static boolean moves(JsonCursor channel) {
    return ChannelTarget.of(channel).filter(ChannelTarget::isTransform).isPresent();
  }

  static boolean morphs(JsonCursor channel) {
    return ChannelTarget.of(channel).filter(target -> !target.isTransform()).isPresent();
  }
}
