package dev.diorama.editor.feature.animation;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.animation.AnimationClip;
import dev.diorama.assets.animation.AnimationClip.Property;
import dev.diorama.assets.animation.NodeVisibility;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.assets.model.References;
import dev.diorama.editor.document.Counterparts;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.spatial.Pose;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Quaternionf;
import org.joml.Vector3d;

/**
 * Keyframe animation: the chosen clips of a world, bound to the nodes that they move. It is
 * immutable. A channel is sampled once for all its copies, and evaluating a time costs only what is
 * animated.
 */
public final class AnimationEvaluator {
  public static final AnimationEvaluator NONE = new AnimationEvaluator(World.EMPTY, Map.of());

  /** With fewer channels, sampling in parallel costs more than it saves. */
  private static final int MANY_CHANNELS = 2_000;

  private record BoundChannel(AnimationClip clip, AnimationClip.Channel channel, Ids nodes) {
    float[] at(double seconds) {
      float time = clip.looped(seconds);
      if (channel.property() != Property.ROTATION) {
        return channel.track().at(time);
      }
      Quaternionf turn = channel.track().rotationAt(time);
      return new float[] {turn.x, turn.y, turn.z, turn.w};
    }
  }

  private final List<Object> inputs;
  private final List<AnimatedModel> animatedModels = new ArrayList<>();
  private final List<BoundChannel> channels = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final IdentityHashMap<Entry, AnimationClip> clips = new IdentityHashMap<>();
  private final boolean emits;

  private AnimationEvaluator(World world, Map<Entry, AnimationClip> known) {
    inputs = inputs(world);
    emits = !world.shownEmitters().isEmpty();
    Document document = world.document();
    Counterparts counterparts =
        new Counterparts(document, document.model().namedBy(Kind.ANIMATION));
    for (AnimatedModel animated : AnimatedModel.all(document)) {
      boolean isInScene =
          animated.animations().stream()
              .mapToObj(id -> document.model().field(Kind.ANIMATION, id).object())
              .flatMapToInt(json -> References.to(Kind.NODE, Kind.ANIMATION, json).stream())
              .flatMap(original -> targets(original, counterparts))
              .anyMatch(world::isPresent);
      if (isInScene) {
        animatedModels.add(animated);
        if (animated.chosen() >= 0) {
          bind(document, animated.animations().get(animated.chosen()), counterparts, known);
        }
      }
    }
  }

  /** The evaluator for another world. It is this one if nodes have only moved. */
  public AnimationEvaluator update(World world) {
    return inputs(world).equals(inputs) ? this : new AnimationEvaluator(world, clips);
  }

  /** The models with clips that are in the shown scene. */
  public List<AnimatedModel> animatedModels() {
    return List.copyOf(animatedModels);
  }

  /** Whether there is neither a clip to choose nor a particle. */
  public boolean isStill() {
    return animatedModels.isEmpty() && !emits;
  }

  /** The nodes that the chosen clips change. */
  public IntStream animatedNodes() {
    return channels.stream().flatMapToInt(bound -> bound.nodes().stream());
  }

  /** That of the longest chosen clip, in seconds. Each loops by itself. */
  public float duration() {
    return clips.values().stream().map(AnimationClip::duration).reduce(0f, Math::max);
  }

  /** Why a chosen clip does not play. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** The world that this was last updated to, as it stands at a time. */
  public World at(World world, double seconds) {
    NodesEditor nodes = world.document().nodes().edit();
    Map<Integer, float[]> weights = new HashMap<>();
    List<float[]> values =
        (channels.size() < MANY_CHANNELS ? channels.stream() : channels.parallelStream())
            .map(bound -> bound.at(seconds))
            .toList();
    Nodes still = world.document().nodes();
    Vector3d vector = new Vector3d();
    Quaterniond rotation = new Quaterniond();
    for (int index = 0; index < channels.size(); index++) {
      BoundChannel bound = channels.get(index);
      float[] value = values.get(index);
      for (int copy = 0; copy < bound.nodes().size(); copy++) {
        int node = bound.nodes().get(copy);
        switch (bound.channel().property()) {
          case TRANSLATION -> nodes.setTranslation(node, vector.set(value));
          case ROTATION ->
              nodes.setRotation(node, rotation.set(value[0], value[1], value[2], value[3]));
          case SCALE -> nodes.setScale(node, vector.set(value));
          case VISIBILITY ->
              nodes.setRest(node, NodeVisibility.with(still.rest(node), value[0] != 0));
          case WEIGHTS -> weights.put(node, value);
        }
      }
    }
    return world.in(new Pose(nodes.build(), weights, seconds));
  }

  private void bind(
      Document document, int id, Counterparts counterparts, Map<Entry, AnimationClip> known) {
    Model model = document.model();
    Entry entry = model.table(Kind.ANIMATION).get(id);
    try {
      AnimationClip kept = known.get(entry);
      AnimationClip clip =
          kept != null ? kept : AnimationClip.of(model.field(Kind.ANIMATION, id), model::accessor);
      clips.put(entry, clip);
      for (AnimationClip.Channel channel : clip.channels()) {
        IntStream nodes =
            targets(channel.node(), counterparts).filter(n -> isAnimated(document, n));
        channels.add(new BoundChannel(clip, channel, Ids.of(nodes)));
      }
    } catch (Refusal e) {
      warnings.add("A clip is not played: " + e.getMessage());
    }
  }

  private static IntStream targets(int original, Counterparts counterparts) {
    return IntStream.concat(IntStream.of(original), counterparts.copies(original).stream());
  }

  /** A deleted joint still bends the skin of a placement that is left, as it does in an export. */
  private static boolean isAnimated(Document document, int node) {
    return !document.isTemplate(node)
        && !(document.isDeleted(node) && document.isDeleted(document.placements().get(node)));
  }

  /**
   * What the binding depends on. Columns compare by identity, so comparing these lists is cheap.
   */
  private static List<Object> inputs(World world) {
    Document document = world.document();
    return List.of(
        world.states(),
        document.nodes().rests(),
        document.origins(),
        document.model().table(Kind.ANIMATION),
        document.library(),
        AnimatedModel.CLIP_OF_MODEL.column(document),
        AnimatedModel.CLIP_OF_FILE.column(document));
  }
}
