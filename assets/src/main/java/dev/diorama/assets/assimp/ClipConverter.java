package dev.diorama.assets.assimp;

import dev.diorama.assets.Blob;
import dev.diorama.assets.animation.AnimationClip.Property;
import dev.diorama.assets.animation.ChannelTarget;
import dev.diorama.assets.animation.KeyframeTrack;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.ShapeWriter;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AIAnimation;
import org.lwjgl.assimp.AIMeshMorphAnim;
import org.lwjgl.assimp.AIMeshMorphKey;
import org.lwjgl.assimp.AINodeAnim;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.StructBuffer;

/** Turns Assimp's animations into glTF's, in seconds and in the model's axes. */
final class ClipConverter {
  private static final List<Property> TRANSFORM =
      List.of(Property.TRANSLATION, Property.ROTATION, Property.SCALE);

  /**
   * Rotating about a pivot moves a node along an arc, so keys are added between the file's: one for
   * each frame, up to this many steps.
   */
  private static final int ARC_STEPS = 16;

  private static final float FRAME_SECONDS = 1 / 30f;
  private static final float TOLERANCE = 1e-5f;

  @SuppressWarnings("ArrayRecordComponent")
  private record Curve(float[] times, float[] values) {
    KeyframeTrack track() {
      return new KeyframeTrack(times, values);
    }

    boolean isAlways(float[] value) {
      for (int i = 0; i < values.length; i++) {
        float expected = value[i % value.length];
        if (Math.abs(values[i] - expected) > TOLERANCE * Math.max(1, Math.abs(expected))) {
          return false;
        }
      }
      return true;
    }

    /** Exporters bake a key for each frame, whether or not anything moves. */
    Curve reduced() {
      int width = values.length / times.length;
      return times.length > 2 && isAlways(Arrays.copyOf(values, width))
          ? new Curve(
              new float[] {times[0], times[times.length - 1]}, Arrays.copyOf(values, 2 * width))
          : this;
    }
  }

  /** The keys of one link of a node's chain. What has none stays at rest. */
  private record LinkTracks(
      @Nullable KeyframeTrack translation,
      @Nullable KeyframeTrack rotation,
      @Nullable KeyframeTrack scale,
      NodePose rest) {
    Matrix4x3d at(float time) {
      return new Matrix4x3d()
          .translationRotateScale(
              translation == null ? rest.translation() : new Vector3d(translation.at(time)),
              rotation == null
                  ? rest.rotation()
                  : new Quaterniond(rotation.rotationAt(time)).normalize(),
              scale == null ? rest.scale() : new Vector3d(scale.at(time)));
    }
  }

  private final ConvertedTree tree;
  private final ModelEditor model;
  private final Set<ChannelTarget> moving = new HashSet<>();

  ClipConverter(ConvertedTree tree, ModelEditor model) {
    this.tree = tree;
    this.model = model;
  }

  /**
   * A property that stays at rest in every clip gets no channel, so a prop that was exported with
   * an empty animation stays static.
   */
  void convert(List<AIAnimation> animations) {
    List<Map<ChannelTarget, Curve>> clips = animations.stream().map(this::curves).toList();
    List<String> names =
        animations.stream().map(animation -> AssimpValues.text(animation.mName())).toList();
    // Blender puts the object's name before the action's.
    List<String> shortNames =
        names.stream().map(name -> name.substring(name.lastIndexOf('|') + 1)).toList();
    boolean areDistinct = new HashSet<>(shortNames).size() == names.size();
    for (int i = 0; i < clips.size(); i++) {
      clips.get(i).keySet().retainAll(moving);
      if (!clips.get(i).isEmpty()) {
        add((areDistinct ? shortNames : names).get(i), clips.get(i));
      }
    }
  }

  private Map<ChannelTarget, Curve> curves(AIAnimation animation) {
    double rate = animation.mTicksPerSecond() > 0 ? animation.mTicksPerSecond() : 25;
    Map<Integer, Map<String, AINodeAnim>> byNode = new TreeMap<>();
    for (AINodeAnim channel : AssimpValues.list(animation.mChannels(), AINodeAnim::create)) {
      String link = AssimpValues.text(channel.mNodeName());
      byNode.computeIfAbsent(tree.find(link), _ -> new HashMap<>()).put(link, channel);
    }
    byNode.remove(-1);
    Map<ChannelTarget, Curve> curves = new LinkedHashMap<>();
    byNode.forEach((node, channels) -> addTransform(node, channels, rate, curves));
    for (AIMeshMorphAnim channel :
        AssimpValues.list(animation.mMorphMeshChannels(), AIMeshMorphAnim::create)) {
      addWeights(channel, rate, curves);
    }
    return curves;
  }

  private void addTransform(
      int node, Map<String, AINodeAnim> channels, double rate, Map<ChannelTarget, Curve> into) {
    NavigableSet<Float> keyTimes = new TreeSet<>();
    Map<String, LinkTracks> links = new HashMap<>();
    List<SourceNode.ChainLink> chain = tree.nodes().get(node).chain();
    for (SourceNode.ChainLink link : chain) {
      AINodeAnim channel = channels.get(link.name());
      if (channel != null) {
        links.put(
            link.name(),
            new LinkTracks(
                track(channel.mPositionKeys(), 3, rate, keyTimes),
                track(channel.mRotationKeys(), 4, rate, keyTimes),
                track(channel.mScalingKeys(), 3, rate, keyTimes),
                NodePose.of(link.rest(), new Quaterniond())));
      }
    }
    if (keyTimes.isEmpty()) {
      return;
    }
    float[] times = times(keyTimes, chain.stream().anyMatch(SourceNode.ChainLink::isPivot));
    NodePose rest = NodePose.of(tree.local(node, SourceNode.ChainLink::rest), new Quaterniond());
    List<NodePose> poses = new ArrayList<>();
    for (float time : times) {
      Matrix4x3d local =
          tree.local(
              node,
              link ->
                  links.containsKey(link.name()) ? links.get(link.name()).at(time) : link.rest());
      poses.add(NodePose.of(local, (poses.isEmpty() ? rest : poses.getLast()).rotation()));
    }
    for (Property property : TRANSFORM) {
      float[] atRest = rest.numbers(property);
      FloatBuffer values = FloatBuffer.allocate(times.length * atRest.length);
      poses.forEach(pose -> values.put(pose.numbers(property)));
      add(new ChannelTarget(node, property), new Curve(times, values.array()), atRest, into);
    }
  }

  /** Both kinds of key have a time, and then their value. Assimp's quaternions begin with W. */
  private static @Nullable KeyframeTrack track(
      @Nullable StructBuffer<?, ?> keys, int width, double rate, Set<Float> allTimes) {
    NavigableMap<Float, float[]> values = new TreeMap<>();
    for (int i = 0; keys != null && i < keys.limit(); i++) {
      long key = keys.address(i);
      float[] value = AssimpValues.floats(key + Double.BYTES, width);
      values.put(
          seconds(MemoryUtil.memGetDouble(key), rate),
          width == 4 ? new float[] {value[1], value[2], value[3], value[0]} : value);
    }
    allTimes.addAll(values.keySet());
    return values.isEmpty() ? null : curve(values).track();
  }

  private static float seconds(double ticks, double rate) {
    return Math.max(AssimpValues.finite(ticks / rate), 0);
  }

  private static Curve curve(NavigableMap<Float, float[]> keys) {
    FloatBuffer values = FloatBuffer.allocate(keys.size() * keys.firstEntry().getValue().length);
    keys.values().forEach(values::put);
    return new Curve(times(keys.navigableKeySet(), false), values.array());
  }

  private static float[] times(NavigableSet<Float> keys, boolean followsArcs) {
    NavigableSet<Float> all = new TreeSet<>(keys);
    for (float key : followsArcs ? keys.headSet(keys.last()) : Set.<Float>of()) {
      float gap = keys.higher(key) - key;
      int steps = Math.min(Math.round(gap / FRAME_SECONDS), ARC_STEPS);
      for (int step = 1; step < steps; step++) {
        all.add(key + gap * step / steps);
      }
    }
    FloatBuffer times = FloatBuffer.allocate(all.size());
    all.forEach(times::put);
    return times.array();
  }

  /**
   * A key of Assimp's has only the targets that are keyed at its time. In FBX the channel's name
   * ends in a star and a number.
   */
  private void addWeights(AIMeshMorphAnim channel, double rate, Map<ChannelTarget, Curve> into) {
    int node = tree.find(AssimpValues.text(channel.mName()).replaceFirst("\\*\\d+$", ""));
    Entry mesh =
        node < 0 || model.nodes().mesh(node) < 0
            ? null
            : model.get(Kind.MESH, model.nodes().mesh(node));
    JsonCursor weights = JsonCursor.of("", mesh == null ? null : mesh.json()).get("weights");
    float[] rest = weights.numbers(new float[weights.elements().size()]);
    if (rest.length == 0 || channel.mNumKeys() == 0) {
      return;
    }
    NavigableMap<Float, float[]> poses = new TreeMap<>();
    Map<Integer, NavigableMap<Float, float[]>> byTarget = new HashMap<>();
    for (AIMeshMorphKey key : channel.mKeys()) {
      float time = seconds(key.mTime(), rate);
      poses.put(time, rest.clone());
      for (int i = 0; i < key.mNumValuesAndWeights(); i++) {
        byTarget
            .computeIfAbsent(key.mValues().get(i), _ -> new TreeMap<>())
            .put(time, new float[] {AssimpValues.finite(key.mWeights().get(i))});
      }
    }
    byTarget.keySet().removeIf(target -> target >= rest.length);
    byTarget.forEach((target, keys) -> {
      KeyframeTrack track = curve(keys).track();
      poses.forEach((time, pose) -> pose[target] = track.at(time)[0]);
    });
    add(new ChannelTarget(node, Property.WEIGHTS), curve(poses), rest, into);
  }

  private void add(
      ChannelTarget target, Curve curve, float[] rest, Map<ChannelTarget, Curve> into) {
    if (!curve.isAlways(rest)) {
      moving.add(target);
    }
    into.put(target, curve.reduced());
  }

  private void add(String name, Map<ChannelTarget, Curve> curves) {
    ShapeWriter writer = new ShapeWriter(model);
    Map<Blob, Integer> inputs = new HashMap<>();
    List<Json> samplers = new ArrayList<>();
    List<Json> channels = new ArrayList<>();
    curves.forEach((target, curve) -> {
      ElementType element =
          switch (target.property()) {
            case WEIGHTS -> ElementType.SCALAR;
            case ROTATION -> ElementType.VEC4;
            default -> ElementType.VEC3;
          };
      channels.add(
          JsonObject.EMPTY
              .with("sampler", samplers.size())
              .with(
                  "target",
                  JsonObject.EMPTY
                      .with("node", target.node())
                      .with("path", target.property().path())));
      samplers.add(
          JsonObject.EMPTY
              .with(
                  "input",
                  inputs.computeIfAbsent(
                      Blob.ofFloats(curve.times()), _ -> writer.times(curve.times())))
              .with("output", writer.data(AccessorFactory.floats(element, curve.values()))));
    });
    model.add(
        Kind.ANIMATION,
        JsonObject.EMPTY
            .with("name", name.isEmpty() ? null : Json.of(name))
            .with("channels", new Json.Array(channels))
            .with("samplers", new Json.Array(samplers)));
  }
}
