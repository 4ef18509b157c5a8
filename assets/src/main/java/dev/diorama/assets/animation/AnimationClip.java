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
  /** What a channel can move. The names are glTF's. */
  public enum Property {
    TRANSLATION,
    ROTATION,
    SCALE,
    WEIGHTS;

    private boolean fits(KeyframeTrack track) {
      return this == WEIGHTS || track.width() == (this == ROTATION ? 4 : 3);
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
