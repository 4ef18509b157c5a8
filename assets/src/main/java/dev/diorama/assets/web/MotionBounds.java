package dev.diorama.assets.web;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.animation.AnimationClip.Property;
import dev.diorama.assets.animation.ChannelTarget;
import dev.diorama.assets.animation.KeyframeTrack;
import dev.diorama.assets.animation.MorphTargets;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix3dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Upper bounds on each node's transform and morph weights, at rest and at any time of any
 * animation.
 */
final class MotionBounds {
  private record TrackKey(JsonObject sampler, Property property) {}

  private final Model model;
  private final Nodes nodes;
  private final Map<Integer, Map<Property, Double>> animated = new HashMap<>();
  private final Map<Integer, Double> meshWeightSums = new HashMap<>();
  private final int[] order;
  private int visited;
  private final double[] worldScales;
  private final Vector3d vector = new Vector3d();

  MotionBounds(Model model) {
    this.model = model;
    nodes = model.nodes();
    Map<TrackKey, Double> tracks = new HashMap<>();
    forEachChannel(
        model,
        (target, sampler) -> {
          if (target != null) {
            double bound =
                tracks.computeIfAbsent(
                    new TrackKey(sampler.object(), target.property()),
                    key -> bound(sampler, key.property()));
            animated
                .computeIfAbsent(target.node(), _ -> new EnumMap<>(Property.class))
                .merge(target.property(), bound, Math::max);
          }
        });
    order = new int[nodes.size()];
    worldScales = new double[nodes.size()];
    nodes.descend(
        Ids.of(IntStream.range(0, nodes.size()).filter(node -> nodes.parent(node) < 0)),
        node -> {
          order[visited++] = node;
          worldScales[node] = worldScale(nodes.parent(node)) * localScale(node);
          return true;
        });
  }

  /**
   * Visits each channel's target, which is null unless it moves or morphs a node, and its sampler.
   */
  static void forEachChannel(Model model, BiConsumer<@Nullable ChannelTarget, JsonCursor> action) {
    model
        .table(Kind.ANIMATION)
        .ids()
        .mapToObj(id -> model.field(Kind.ANIMATION, id))
        .forEach(animation -> {
          List<JsonCursor> samplers = animation.get("samplers").elements();
          for (JsonCursor channel : animation.get("channels").elements()) {
            action.accept(
                ChannelTarget.of(channel).orElse(null),
                samplers.get(channel.get("sampler").natural()));
          }
        });
  }

  private double bound(JsonCursor sampler, Property property) {
    try {
      return switch (property) {
        case ROTATION, VISIBILITY -> 1;
        case SCALE ->
            new KeyframeTrack(sampler, model::accessor)
                .bound(value -> magnitudes(value).max().orElse(0));
        case TRANSLATION, WEIGHTS ->
            new KeyframeTrack(sampler, model::accessor).bound(value -> magnitudes(value).sum());
      };
    } catch (Refusal _) {
      // A track that contradicts itself is not played.
      return 0;
    }
  }

  private static DoubleStream magnitudes(float[] value) {
    return IntStream.range(0, value.length).mapToDouble(i -> Math.abs(value[i]));
  }

  /** Every node, depth first. It is shared, and must not be written. */
  int[] order() {
    return order;
  }

  /** How many of its translation, rotation and scale are animated. */
  int channelCount(int node) {
    return animated.containsKey(node)
        ? (int)
            Stream.of(Property.TRANSLATION, Property.ROTATION, Property.SCALE)
                .filter(animated.get(node)::containsKey)
                .count()
        : 0;
  }

  /** Its distance from its parent's origin. */
  double offset(int node) {
    return Math.max(nodes.translation(node, vector).length(), keys(node, Property.TRANSLATION));
  }

  /** How much it enlarges what is under it. */
  double localScale(int node) {
    // The Frobenius norm bounds what a shear does.
    Matrix3dc shear = nodes.bases().get(node);
    double rest =
        shear != null
            ? shear.getScale(vector).length()
            : nodes.scale(node, vector).absolute().get(vector.maxComponent());
    return Math.max(rest, keys(node, Property.SCALE));
  }

  /** The same with its ancestors; 1 for no node. */
  double worldScale(int node) {
    return node < 0 ? 1 : worldScales[node];
  }

  /**
   * The sum of its morph weights' magnitudes. It is at least one, since a page's script may set
   * them.
   */
  double morphWeightSum(int node) {
    double rest =
        nodes.rest(node).has("weights")
            ? restWeightSum(node)
            : meshWeightSums.computeIfAbsent(nodes.mesh(node), _ -> restWeightSum(node));
    return Math.max(Math.max(rest, keys(node, Property.WEIGHTS)), 1);
  }

  private double restWeightSum(int node) {
    try {
      return magnitudes(
              MorphTargets.restWeights(
                  JsonCursor.of("nodes", node, nodes.rest(node)),
                  model.field(Kind.MESH, nodes.mesh(node))))
          .sum();
    } catch (Refusal _) {
      return 0;
    }
  }

  private double keys(int node, Property property) {
    return animated.isEmpty()
        ? 0
        : animated.getOrDefault(node, Map.of()).getOrDefault(property, 0.0);
  }
}
