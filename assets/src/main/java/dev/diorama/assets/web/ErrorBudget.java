package dev.diorama.assets.web;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.animation.ChannelTarget;
import dev.diorama.assets.animation.Skin;
import dev.diorama.assets.gltf.GpuInstancing;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * The error budget of quantisation: how coarsely each kind of number may be rounded, so that no
 * vertex is ever a millimetre from its true place in the world.
 *
 * <p>The roundings that move one vertex share the budget. Each share is then divided by what
 * magnifies that rounding: the scales above it, and for a rotation or a scale the lever arm to the
 * farthest vertex that it moves. Steps are powers of two, and are given as their exponents.
 */
final class ErrorBudget {
  /**
   * In metres. The rest of the millimetre is for {@link InstancingFilter#MAX_ERROR} and for floats.
   */
  private static final double TOTAL = 0.85e-3;

  /** An instance has as many roundings: its vertices, translation, rotation and scale. */
  private static final int INSTANCE_TERMS = 4;

  // Whatever the budget allows, a step is also a small part of the thing's own size.
  private static final int VERTEX_BITS = 14;
  private static final int INSTANCE_BITS = 12;
  private static final int SKIN_WEIGHT_BITS = 10;

  /** The steps of a mesh's vertex data. */
  record VertexSteps(int position, int morphOffset, int skinWeight) {
    static final VertexSteps ANY =
        new VertexSteps(Integer.MAX_VALUE, Integer.MAX_VALUE, -SKIN_WEIGHT_BITS);

    VertexSteps finest(VertexSteps other) {
      return new VertexSteps(
          Math.min(position, other.position),
          Math.min(morphOffset, other.morphOffset),
          Math.min(skinWeight, other.skinWeight));
    }
  }

  /**
   * What a skin does to its meshes.
   *
   * @param root the lowest node that holds all its joints, or -1
   */
  private record SkinEffect(double scale, boolean animated, int root) {}

  private final Model model;
  private final Nodes nodes;
  private final MotionBounds motion;
  private final MeshBounds meshes;
  private final Map<Integer, SkinEffect> skins = new HashMap<>();
  private final Map<Integer, VertexSteps> vertexSteps = new HashMap<>();

  /** By node, the distance in its own space to the farthest vertex that it moves. */
  private final double[] levers;

  /** By node, the animated channels on it and above it, and the most on any way down from it. */
  private final int[] channelsAbove;

  private final int[] channelsBelow;
  private final int[] ranks;

  ErrorBudget(Model model) {
    this.model = model;
    nodes = model.nodes();
    motion = new MotionBounds(model);
    meshes = new MeshBounds(model);
    levers = new double[nodes.size()];
    channelsAbove = new int[nodes.size()];
    channelsBelow = new int[nodes.size()];
    ranks = new int[nodes.size()];
    int[] order = motion.order();
    Map<Integer, Bounds> skinned = new HashMap<>();
    for (int rank = 0; rank < order.length; rank++) {
      int node = order[rank];
      ranks[node] = rank;
      channelsAbove[node] =
          motion.channelCount(node)
              + (nodes.parent(node) < 0 ? 0 : channelsAbove[nodes.parent(node)]);
      if (nodes.mesh(node) >= 0) {
        measureMesh(node, skinned);
      }
    }
    skinned.forEach(this::measureSkin);
    for (int rank = order.length - 1; rank >= 0; rank--) {
      int node = order[rank];
      int parent = nodes.parent(node);
      if (parent >= 0) {
        levers[parent] =
            Math.max(levers[parent], motion.offset(node) + motion.localScale(node) * levers[node]);
        channelsBelow[parent] =
            Math.max(channelsBelow[parent], channelsBelow[node] + motion.channelCount(node));
      }
    }
    IntStream.of(order)
        .filter(node -> nodes.mesh(node) >= 0)
        .forEach(node -> vertexSteps.merge(nodes.mesh(node), stepsFor(node), VertexSteps::finest));
  }

  private void measureMesh(int node, Map<Integer, Bounds> skinned) {
    MeshBounds.MeshExtent mesh = meshes.of(nodes.mesh(node));
    double morphs =
        mesh.longestOffset() > 0 ? mesh.longestOffset() * motion.morphWeightSum(node) : 0;
    levers[node] =
        instances(node, "TRANSLATION").radius()
            + instanceScale(node) * (mesh.box().radius() + morphs);
    if (nodes.rest(node).has("skin")) {
      skinned.merge(nodes.link(node, "skin"), mesh.box().grown(morphs, morphs), Bounds::union);
    }
  }

  /** Any joint may move any vertex in this box. */
  private void measureSkin(int id, Bounds box) {
    Skin skin;
    try {
      skin = Skin.of(model.field(Kind.SKIN, id), model::accessor);
    } catch (Refusal _) {
      // A skin that contradicts itself is not applied.
      return;
    }
    double scale = 0;
    for (int i = 0; i < skin.joints().size(); i++) {
      int joint = skin.joints().get(i);
      Matrix4x3d bind = new Matrix4x3d(skin.inverseBinds().get(i));
      levers[joint] = Math.max(levers[joint], box.transformed(bind).radius());
      Vector3d axes = bind.getScale(new Vector3d());
      scale = Math.max(scale, motion.worldScale(joint) * axes.get(axes.maxComponent()));
    }
    // In depth-first order, what holds the first joint and the last holds them all.
    int first = skin.joints().stream().map(joint -> ranks[joint]).min().orElse(0);
    int root = skin.joints().stream().reduce((a, b) -> ranks[a] > ranks[b] ? a : b).orElse(-1);
    while (root >= 0 && ranks[root] > first) {
      root = nodes.parent(root);
    }
    skins.put(
        id,
        new SkinEffect(
            scale, skin.joints().stream().anyMatch(joint -> channelsAbove[joint] > 0), root));
  }

  private VertexSteps stepsFor(int node) {
    MeshBounds.MeshExtent mesh = meshes.of(nodes.mesh(node));
    double share = meshShare(node);
    double error = share / vertexScale(node);
    int bySize = QuantizedAccessor.exponent(mesh.box().longestSide(), VERTEX_BITS);
    SkinEffect skin = skin(node);
    // Each of a vertex's four weights is off by half a step, between places as far apart as the
    // skeleton is wide.
    double width =
        skin == null
            ? 0
            : skin.root() < 0
                ? Double.POSITIVE_INFINITY
                : 2 * levers[skin.root()] * motion.worldScale(skin.root());
    return new VertexSteps(
        Math.min(bySize, QuantizedAccessor.exponentWithin(error)),
        Math.min(
            bySize,
            QuantizedAccessor.exponentWithin(
                mesh.offsetSum() > 0 ? error / motion.morphWeightSum(node) : error)),
        Math.min(-SKIN_WEIGHT_BITS, Math.getExponent(share / (2 * width))));
  }

  /**
   * One for all of a mesh's primitives, so that they still meet. A mesh that no node shows is not
   * rounded.
   */
  VertexSteps vertices(int mesh) {
    return vertexSteps.getOrDefault(
        mesh, new VertexSteps(Integer.MIN_VALUE, Integer.MIN_VALUE, Integer.MIN_VALUE));
  }

  /** The step of the translations of a node's instances. */
  int instanceTranslations(int node) {
    Bounds scales = instances(node, "SCALE");
    double smallest = scales.isEmpty() ? 1 : scales.min().get(scales.min().maxComponent());
    return Math.min(
        QuantizedAccessor.exponent(
            meshes.of(nodes.mesh(node)).box().longestSide() * smallest, INSTANCE_BITS),
        QuantizedAccessor.exponentWithin(meshShare(node) / motion.worldScale(node)));
  }

  /** How far the rotation of one of a node's instances may move a point at a distance of one. */
  double instanceRotationError(int node) {
    return instanceScaleError(node) / instanceScale(node);
  }

  /** The same for its scale. */
  double instanceScaleError(int node) {
    return meshShare(node) / (motion.worldScale(node) * meshes.of(nodes.mesh(node)).box().radius());
  }

  /**
   * How far a channel's keys may be off: a translation in its units, a morph weight, or else as for
   * an instance.
   */
  double keyError(ChannelTarget target) {
    int node = target.node();
    double share =
        TOTAL
            / 2
            / (channelsAbove[node] + channelsBelow[node])
            / motion.worldScale(nodes.parent(node));
    return switch (target.property()) {
      case TRANSLATION -> share;
      case ROTATION -> share / (motion.localScale(node) * levers[node]);
      case SCALE -> share / levers[node];
      case VISIBILITY -> 0;
      case WEIGHTS ->
          nodes.mesh(node) < 0
              ? 0
              : meshShare(node) / (vertexScale(node) * meshes.of(nodes.mesh(node)).offsetSum());
    };
  }

  /**
   * The share of each rounding of a node's mesh and instances. Any motion above it takes half of
   * the total.
   */
  private double meshShare(int node) {
    SkinEffect skin = skin(node);
    boolean moves = channelsAbove[node] > 0 || (skin != null && skin.animated());
    boolean morphs = meshes.of(nodes.mesh(node)).offsetSum() > 0;
    int terms =
        instances(node, "TRANSLATION").isEmpty()
            ? 1 + (morphs ? 2 : 0) + (skin == null ? 0 : 1)
            : INSTANCE_TERMS;
    return Math.min(TOTAL / INSTANCE_TERMS, (moves ? TOTAL / 2 : TOTAL) / terms);
  }

  private double vertexScale(int node) {
    SkinEffect skin = skin(node);
    return Math.max(motion.worldScale(node) * instanceScale(node), skin == null ? 0 : skin.scale());
  }

  private @Nullable SkinEffect skin(int node) {
    return nodes.rest(node).has("skin") ? skins.get(nodes.link(node, "skin")) : null;
  }

  private double instanceScale(int node) {
    Bounds scales = instances(node, "SCALE");
    Vector3d largest = scales.min().absolute().max(scales.max().absolute());
    return scales.isEmpty() ? 1 : largest.get(largest.maxComponent());
  }

  private Bounds instances(int node, String attribute) {
    return nodes.rest(node).isEmpty()
        ? Bounds.EMPTY
        : meshes.box(GpuInstancing.attributes(nodes, node).get(attribute));
  }
}
