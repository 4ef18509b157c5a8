package dev.diorama.assets.animation;

import dev.diorama.assets.json.EntryPointer;
import dev.diorama.assets.json.JsonCursor;
import java.util.Arrays;
import java.util.Optional;

/** The property of a node that an animation's channel moves. */
public record ChannelTarget(int node, AnimationClip.Property property) {
  /** Whether the channel names it directly or by a pointer. Empty for any other target. */
  public static Optional<ChannelTarget> of(JsonCursor channel) {
    JsonCursor target = channel.get("target");
    return EntryPointer.parse(target.extension("KHR_animation_pointer").get("pointer").text(""))
        .filter(pointer -> pointer.list().equals("nodes") && !pointer.property().isEmpty())
        .map(pointer -> of(JsonCursor.of("", pointer.entry()), pointer.property().substring(1)))
        .orElseGet(() -> of(target.get("node"), target.get("path").text("")));
  }

  private static Optional<ChannelTarget> of(JsonCursor node, String path) {
    return Arrays.stream(AnimationClip.Property.values())
        .filter(property -> node.exists() && property.path().equals(path))
        .map(property -> new ChannelTarget(node.natural(), property))
        .findFirst();
  }

  public boolean isTransform() {
    return switch (property) {
      case TRANSLATION, ROTATION, SCALE -> true;
      case WEIGHTS, VISIBILITY -> false;
    };
  }
}
