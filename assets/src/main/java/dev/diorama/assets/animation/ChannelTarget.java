package dev.diorama.assets.animation;

import dev.diorama.assets.json.JsonCursor;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The property of a node that an animation's channel moves. */
public record ChannelTarget(int node, AnimationClip.Property property) {
  private static final Pattern POINTER = Pattern.compile("/nodes/(\\d{1,9})/(\\w+)");

  /** Whether the channel names it directly or by a pointer. Empty for any other target. */
  public static Optional<ChannelTarget> of(JsonCursor channel) {
    JsonCursor target = channel.get("target");
    Matcher pointer =
        POINTER.matcher(target.extension("KHR_animation_pointer").get("pointer").text(""));
    boolean points = pointer.matches();
    int node = points ? Integer.parseInt(pointer.group(1)) : target.get("node").natural(-1);
    String path = points ? pointer.group(2) : target.get("path").text("");
    return Arrays.stream(AnimationClip.Property.values())
        .filter(property -> node >= 0 && property.name().toLowerCase(Locale.ROOT).equals(path))
        .map(property -> new ChannelTarget(node, property))
        .findFirst();
  }

  public boolean isTransform() {
    return property != AnimationClip.Property.WEIGHTS;
  }
}
