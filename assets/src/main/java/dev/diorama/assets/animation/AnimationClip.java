package dev.diorama.assets.animation;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Accessor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * The channels of a glTF animation that move nodes.
 *
 * @param duration from 0 to the last key, in seconds
 */
public record AnimationClip(List<Channel> channels, float duration) {
  /** What a channel can change, with its path in a node. */
  public enum Property {
    TRANSLATION("translation", 3),
    ROTATION("rotation", 4),
    SCALE("scale", 3),
    WEIGHTS("weights", 0),
    /** Reached only by a pointer. Any number but zero means that the node is visible. */
    VISIBILITY("extensions/" + NodeVisibility.EXTENSION + "/visible", 1);

    private final String path;

    /** How many numbers a value has; 0 for any. */
    private final int width;

    Property(String path, int width) {
      this.path = path;
      this.width = width;
    }

    public String path() {
      return path;
    }

    private boolean fits(KeyframeTrack track) {
      return width == 0 || track.width() == width;
    }
  }

  /** One property of one node, over time. */
  public record Channel(int node, Property property, KeyframeTrack track) {}

  /** Refuses an animation that contradicts itself. Its references must have been checked. */
  public static AnimationClip of(JsonCursor animation, IntFunction<Accessor> accessors) {
    List<JsonCursor> samplers = animation.get("samplers").elements();
    Map<Integer, KeyframeTrack> tracks = new HashMap<>();
    List<Channel> channels = new ArrayList<>();
    for (JsonCursor channel : animation.get("channels").elements()) {
      ChannelTarget.of(channel)
          .ifPresent(target -> {
            JsonCursor sampler = channel.get("sampler");
            KeyframeTrack track =
                tracks.computeIfAbsent(
                    sampler.index(samplers.size(), "samplers"),
                    index -> new KeyframeTrack(samplers.get(index), accessors));
            Property property = target.property();
            if (!property.fits(track)) {
              throw sampler.refusal(
                  "whose keys of %d numbers are no %s"
                      .formatted(track.width(), property.name().toLowerCase(Locale.ROOT)));
            }
            channels.add(new Channel(target.node(), property, track));
          });
    }
    return new AnimationClip(
        List.copyOf(channels),
        tracks.values().stream().map(KeyframeTrack::end).reduce(0f, Math::max));
  }

  /** Where in the clip a time falls, as it loops. */
  public float looped(double seconds) {
    double within = duration > 0 ? seconds % duration : 0;
    return (float) (within < 0 ? within + duration : within);
  }
}
