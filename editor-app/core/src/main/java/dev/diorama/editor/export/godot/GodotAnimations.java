package dev.diorama.editor.export.godot;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.animation.AnimationClip;
import dev.diorama.assets.animation.ChannelTarget;
import dev.diorama.assets.animation.KeyframeTrack;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.UvTransform;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.ShapeWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joml.Quaternionf;
import org.jspecify.annotations.Nullable;

/**
 * Converts animated values as the other passes convert those at rest, into the units that Godot's
 * importer assumes. Cubic curves are sampled: Godot drops some, and ignores the tangents of
 * rotations.
 */
final class GodotAnimations {
  /** The rate at which Godot's importer samples animations itself. */
  private static final int FRAME_RATE = 30;

  private static final int MAX_FRAMES = 1 << 18;
  private static final Pattern POINTER =
      Pattern.compile("/(materials|cameras|extensions/KHR_lights_punctual/lights)/(\\d{1,9})/(.*)");
  private static final Pattern MAP_TRANSFORM =
      Pattern.compile("(.*)/extensions/KHR_texture_transform/(\\w+)");
  private static final ValueMap SAME = (_, number) -> number;

  /** The importer sets colours as they come, in properties that hold sRGB. */
  private static final ValueMap SRGB = (part, number) -> part < 3 ? Rgba.toSrgb(number) : number;

  /** Converts one number of a key's value. */
  @FunctionalInterface
  private interface ValueMap {
    float apply(int part, float number);
  }

  /** A channel's new target, and how its values change. */
  private record Retargeting(JsonObject target, ValueMap values) {}

  private final Model model;
  private final ModelEditor result;
  private final GodotMaterials materials;
  private final Omissions omissions;

  /** The JSON pointers of the materials, lights and cameras whose tracks Godot cannot resolve. */
  private final Set<String> unreachable = new HashSet<>();

  private GodotAnimations(
      Model model, ModelEditor result, GodotMaterials materials, Omissions omissions) {
    this.model = model;
    this.result = result;
    this.materials = materials;
    this.omissions = omissions;
  }

  /** The meshes must have been converted. */
  static void convert(
      Model model, ModelEditor result, GodotMaterials materials, Omissions omissions) {
    GodotAnimations animations = new GodotAnimations(model, result, materials, omissions);
    if (model.size(Kind.ANIMATION) > 0 && model.size(Kind.SKIN) > 0) {
      animations.findUnreachable();
    }
    model.table(Kind.ANIMATION).ids().forEach(animations::convert);
  }

  /**
   * Godot builds a track's node path from the file's hierarchy, but reparents skinned meshes and
   * all that is under a joint. So a path that leads to one of those finds nothing.
   */
  private void findUnreachable() {
    Nodes nodes = model.nodes();
    BitSet inSkeleton = model.namedBy(Kind.SKIN);
    nodes.descend(
        model.roots(),
        node -> {
          if (nodes.parent(node) >= 0 && inSkeleton.get(nodes.parent(node))) {
            inSkeleton.set(node);
          }
          return true;
        });
    Map<Integer, Integer> firstNodes = new TreeMap<>();
    for (int node = 0; node < nodes.size(); node++) {
      firstNodes.putIfAbsent(nodes.mesh(node), node);
      if (inSkeleton.get(node)) {
        References.forEach(
            Kind.NODE,
            nodes.rest(node),
            (kind, id) -> unreachable.add(AnimatedProperties.prefix(kind, id)));
      }
    }
    // A material's track leads through the first node of the first mesh that has it.
    BitSet seen = new BitSet();
    firstNodes.forEach((mesh, node) ->
        References.to(Kind.MATERIAL, Kind.MESH, model.field(Kind.MESH, mesh).object())
            .forEach(material -> {
              if (!seen.get(material) && (inSkeleton.get(node) || nodes.rest(node).has("skin"))) {
                unreachable.add(AnimatedProperties.prefix(Kind.MATERIAL, material));
              }
              seen.set(material);
            }));
  }

  private void convert(int id) {
    JsonCursor animation = model.field(Kind.ANIMATION, id);
    List<JsonCursor> oldSamplers = animation.get("samplers").elements();
    List<Json> channels = new ArrayList<>();
    List<Json> samplers = new ArrayList<>();
    Map<List<Object>, Integer> samplerIds = new HashMap<>();
    for (JsonCursor channel : animation.get("channels").elements()) {
      Retargeting retargeting = retarget(channel, id);
      if (retargeting != null) {
        JsonCursor old =
            oldSamplers.get(channel.get("sampler").index(oldSamplers.size(), "samplers"));
        boolean rotates =
            ChannelTarget.of(channel)
                .filter(target -> target.property() == AnimationClip.Property.ROTATION)
                .isPresent();
        int sampler =
            samplerIds.computeIfAbsent(
                List.of(old.step(), retargeting.values(), rotates),
                _ -> {
                  samplers.add(sampler(old, retargeting.values(), rotates));
                  return samplers.size() - 1;
                });
        channels.add(
            channel.object().with("sampler", sampler).with("target", retargeting.target()));
      }
    }
    if (channels.isEmpty()) {
      // An animation needs a channel, but a channel needs no node.
      samplers.add(
          JsonObject.EMPTY
              .with("input", add(ElementType.SCALAR, new float[1]))
              .with("output", add(ElementType.SCALAR, new float[1])));
      channels.add(
          JsonObject.EMPTY
              .with("sampler", 0)
              .with("target", JsonObject.EMPTY.with("path", "weights")));
    }
    result.set(
        Kind.ANIMATION,
        id,
        new Entry(
            animation
                .object()
                .with("channels", new Json.Array(channels))
                .with("samplers", new Json.Array(samplers))));
  }

  /** Null for a channel that is left out. */
  private @Nullable Retargeting retarget(JsonCursor channel, int animation) {
    JsonObject target = channel.get("target").object();
    Optional<ChannelTarget> morphed =
        ChannelTarget.of(channel).filter(own -> own.property() == AnimationClip.Property.WEIGHTS);
    if (morphed.isPresent()) {
      int node = morphed.get().node();
      List<Float> rest =
          GodotMeshes.defaultWeights(model, model.nodes().mesh(node), model.nodes().rest(node));
      return result.nodes().mesh(node) < 0
          ? null
          : new Retargeting(
              target,
              rest.isEmpty()
                  ? SAME
                  : (part, weight) -> part < rest.size() ? weight - rest.get(part) : weight);
    }
    Matcher pointer = POINTER.matcher(AnimatedProperties.pointer(channel));
    if (!pointer.matches()) {
      return new Retargeting(target, SAME);
    }
    if (unreachable.contains(pointer.group().substring(0, pointer.start(3)))) {
      omissions.add(
          "Godot imports no animation of a skinned figure's materials, lights or cameras, so it is left out",
          model,
          Kind.ANIMATION,
          animation);
      return null;
    }
    int id = Integer.parseInt(pointer.group(2));
    String property = pointer.group(3);
    Matcher transform = MAP_TRANSFORM.matcher(property);
    Retargeting converted;
    if (transform.matches()) {
      converted = retargetMap(target, id, transform.group(1), transform.group(2));
    } else {
      ValueMap values =
          pointer.group(1).equals("materials")
              ? materialValues(materials.get(id), property)
              : lightOrCameraValues(property);
      converted = values == null ? null : new Retargeting(target, values);
    }
    if (converted == null) {
      omissions.add(
          "Godot imports no animation of %s, so it is left out".formatted(property),
          model,
          Kind.ANIMATION,
          animation);
    }
    return converted;
  }

  private static @Nullable ValueMap lightOrCameraValues(String property) {
    return switch (property) {
      case "color" -> SRGB;
      case "intensity" -> (_, intensity) -> intensity * GodotLights.ENERGY;
      case "spot/outerConeAngle" -> (_, angle) -> (float) Math.toDegrees(angle);
      case "orthographic/ymag" -> (_, half) -> 2 * half;
      case "range",
          "perspective/yfov",
          "perspective/znear",
          "perspective/zfar",
          "orthographic/znear",
          "orthographic/zfar" ->
          SAME;
      default -> null;
    };
  }

  private static @Nullable ValueMap materialValues(
      GodotMaterials.Converted material, String property) {
    return switch (property) {
      case "pbrMetallicRoughness/baseColorFactor" -> material.isApproximated() ? null : SRGB;
      case "pbrMetallicRoughness/metallicFactor",
          "pbrMetallicRoughness/roughnessFactor",
          "alphaCutoff" ->
          material.isApproximated() ? null : SAME;
      case "emissiveFactor" -> SRGB;
      case "normalTexture/scale", "extensions/KHR_materials_emissive_strength/emissiveStrength" ->
          SAME;
      default -> null;
    };
  }

  /** Godot moves all of a material's maps with its base colour map, so they follow the main one. */
  private @Nullable Retargeting retargetMap(
      JsonObject target, int material, String map, String property) {
    MaterialMaps maps = materials.get(material).maps();
    if (maps == null
        || !map.endsWith(maps.mainChannel().in(JsonCursor.of("", null)).step().toString())) {
      return null;
    }
    List<UvLayout.Interval> axes = List.of(maps.layout().u(), maps.layout().v());
    String pointer =
        AnimatedProperties.prefix(Kind.MATERIAL, material)
            + "pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/"
            + property;
    JsonObject moved = AnimatedProperties.withPointer(target, pointer);
    if (property.equals("offset")) {
      return new Retargeting(moved, (part, offset) -> axes.get(part % 2).normalize(offset));
    }
    return property.equals("scale") && maps.meshTransform().equals(UvTransform.IDENTITY)
        ? new Retargeting(moved, (part, scale) -> scale / axes.get(part % 2).length())
        : null;
  }

  @SuppressWarnings("ReferenceEquality")
  private JsonObject sampler(JsonCursor sampler, ValueMap values, boolean rotates) {
    boolean cubic = sampler.get("interpolation").text("").equals("CUBICSPLINE");
    if (values == SAME && !cubic) {
      return sampler.object();
    }
    KeyframeTrack track;
    try {
      track = new KeyframeTrack(sampler, model::accessor);
    } catch (Refusal _) {
      // The editor has warned of it, and does not play it.
      return sampler.object();
    }
    float[] keys = model.accessor(sampler.get("input").natural()).floats();
    float[] times = cubic ? frames(keys[keys.length - 1]) : keys;
    int width = track.at(0).length;
    float[] numbers = new float[Math.multiplyExact(times.length, width)];
    for (int key = 0; key < times.length; key++) {
      float[] value =
          rotates && width == 4 ? parts(track.rotationAt(times[key])) : track.at(times[key]);
      for (int part = 0; part < width; part++) {
        numbers[key * width + part] = values.apply(part, value[part]);
      }
    }
    JsonObject json =
        sampler
            .object()
            .with(
                "output", add(model.accessor(sampler.get("output").natural()).element(), numbers));
    return cubic
        ? json.with("input", add(ElementType.SCALAR, times)).without("interpolation")
        : json;
  }

  private static float[] parts(Quaternionf rotation) {
    return new float[] {rotation.x, rotation.y, rotation.z, rotation.w};
  }

  private static float[] frames(float end) {
    int steps = (int) Math.clamp(Math.ceil(end * (double) FRAME_RATE - 1e-3), 0, MAX_FRAMES);
    float step = Math.max(1f / FRAME_RATE, end / MAX_FRAMES);
    float[] times = new float[steps + 1];
    for (int frame = 0; frame <= steps; frame++) {
      times[frame] = frame == steps ? end : frame * step;
    }
    return times;
  }

  private int add(ElementType element, float[] numbers) {
    Accessor data = AccessorFactory.floats(element, numbers);
    int view =
        result.add(Kind.VIEW, JsonObject.EMPTY, Objects.requireNonNull(data.dense()).bytes());
    return result.add(
        Kind.ACCESSOR, ShapeWriter.bounded(ShapeWriter.accessor(data, view), numbers, element));
  }
}
