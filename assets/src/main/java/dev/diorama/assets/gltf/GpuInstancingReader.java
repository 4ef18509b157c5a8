package dev.diorama.assets.gltf;

import dev.diorama.assets.animation.AnimationClip;
import dev.diorama.assets.animation.ChannelTarget;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.ComponentType;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.assets.model.References;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * Expands GPU instancing, {@code EXT_mesh_gpu_instancing}: each instance becomes a child of its
 * node.
 */
final class GpuInstancingReader {
  private final Model before;
  private final ModelEditor model;
  private final DecompressionBudget budget;
  private final List<PropertyTable.Row> rows;
  private final ConsumedEntries consumed = new ConsumedEntries();
  private final Map<Integer, Ids> instancesByNode = new HashMap<>();

  /** About what the JSON of one number in a node's extras takes. */
  private static final int EXTRA_BYTES = 100;

  private static final Set<String> TRANSFORM = Set.of("TRANSLATION", "ROTATION", "SCALE");

  private GpuInstancingReader(ModelEditor model, DecompressionBudget budget) {
    this.before = model.build();
    this.model = model;
    this.budget = budget;
    rows = PropertyTable.read(before);
  }

  static void expand(ModelEditor model, DecompressionBudget budget) {
    GpuInstancingReader reader = new GpuInstancingReader(model, budget);
    Nodes nodes = reader.before.nodes();
    Map<Integer, Integer> counts = new LinkedHashMap<>();
    nodes
        .rests()
        .forEachRow(node -> {
          if (reader.extension(node).exists()) {
            counts.put(node, reader.count(reader.extension(node).get("attributes")));
          }
        });
    Nodes.checkSize(nodes.size() + counts.values().stream().mapToLong(count -> count).sum());
    counts.forEach(reader::expand);
    reader.repeatMorphChannels();
    reader.removeTable();
    reader.consumed.removeUnused(model);
  }

  /** The instances have their names and properties back. */
  private void removeTable() {
    if (!rows.isEmpty()) {
      References.to(Kind.VIEW, Kind.PROPERTY_TABLE, before.field(Kind.PROPERTY_TABLE, 0).object())
          .forEach(view -> consumed.add(Kind.VIEW, view));
      model.set(Kind.PROPERTY_TABLE, 0, null);
      model.setRoot(Extensions.without(model.root(), PropertyTable.NAME));
    }
  }

  private JsonCursor extension(int node) {
    return JsonCursor.of("nodes", node, before.nodes().rest(node)).extension(GpuInstancing.NAME);
  }

  private Accessor accessor(JsonCursor reference) {
    return before.accessor(reference.index(before.size(Kind.ACCESSOR), Kind.ACCESSOR.plural()));
  }

  /** The number of instances, once the attributes are found to agree on it. */
  private int count(JsonCursor attributes) {
    int count = -1;
    for (String name : attributes.object().keys()) {
      JsonCursor reference = attributes.get(name);
      Accessor values = accessor(reference);
      ElementType wanted =
          switch (name) {
            case "TRANSLATION", "SCALE" -> ElementType.VEC3;
            case "ROTATION" -> ElementType.VEC4;
            default -> {
              budget.reserve(
                  (long) values.count() * values.element().width() * EXTRA_BYTES, reference);
              yield values.element();
            }
          };
      if (values.element() != wanted) {
        throw reference.refusal("which holds " + values.element() + " and not " + wanted);
      }
      if (count >= 0 && values.count() != count) {
        throw reference.refusal(
            "which has %d elements for %d instances".formatted(values.count(), count));
      }
      count = values.count();
      consumed.add(Kind.ACCESSOR, reference.natural());
    }
    return Math.max(count, 0);
  }

  private void expand(int node, int count) {
    NodesEditor nodes = model.nodes();
    JsonObject rest = Extensions.without(before.nodes().rest(node), GpuInstancing.NAME);
    rest = rows.isEmpty() ? rest : Extensions.without(rest, GpuInstancing.FEATURES);
    JsonCursor attributes = extension(node).get("attributes");
    int mesh = before.nodes().mesh(node);
    if (mesh < 0 || attributes.object().isEmpty()) {
      nodes.setRest(node, rest);
      return;
    }
    // What deforms the mesh goes with it.
    JsonObject shared =
        JsonObject.EMPTY.with("skin", rest.get("skin")).with("weights", rest.get("weights"));
    nodes.setRest(node, rest.without("skin", "weights"));
    nodes.setMesh(node, -1);

    String name = before.nodes().name(node);
    name = name.isEmpty() ? before.table(Kind.MESH).get(mesh).name() : name;
    int[] instances = new int[count];
    for (int i = 0; i < count; i++) {
      instances[i] = nodes.add();
      nodes.setMesh(instances[i], mesh);
      nodes.setRest(instances[i], shared);
      if (!name.isEmpty()) {
        nodes.setName(instances[i], name + "_" + i);
      }
    }
    apply(attributes, instances, shared);
    nodes.setChildren(node, nodes.children(node).plus(instances));
    instancesByNode.put(node, Ids.of(instances));
  }

  /** A program's own attributes, such as {@code _ID}, become each instance's extras. */
  private void apply(JsonCursor attributes, int[] instances, JsonObject shared) {
    NodesEditor nodes = model.nodes();
    Vector3d vector = new Vector3d();
    Quaterniond rotation = new Quaterniond();
    float[] features = new float[0];
    List<String> extraNames = new ArrayList<>();
    List<IntFunction<Json>> extraValues = new ArrayList<>();
    for (String name : attributes.object().keys()) {
      Accessor accessor = accessor(attributes.get(name));
      float[] all = accessor.floats();

      for (int at = 0; at < all.length; at++) {
        all[at] = Float.isFinite(all[at]) ? all[at] : 0;
      }
      int width = accessor.element().width();
      if (!rows.isEmpty() && name.equals(GpuInstancing.FEATURE_ID)) {
        features = all;
        continue;
      }
      if (!TRANSFORM.contains(name)) {
        extraNames.add(name);
        extraValues.add(elements(accessor, all));
        continue;
      }
      for (int i = 0, at = 0; i < instances.length; i++, at += width) {
        switch (name) {
          case "TRANSLATION" ->
              nodes.setTranslation(instances[i], vector.set(all[at], all[at + 1], all[at + 2]));
          case "SCALE" ->
              nodes.setScale(instances[i], vector.set(all[at], all[at + 1], all[at + 2]));
          default -> {
            // A node's rotation must have unit length, which a quantised one misses.
            rotation.set(all[at], all[at + 1], all[at + 2], all[at + 3]).normalize();
            nodes.setRotation(instances[i], rotation.isFinite() ? rotation : rotation.identity());
          }
        }
      }
    }
    for (int i = 0; i < instances.length && !extraNames.isEmpty(); i++) {
      int instance = i;
      nodes.setRest(
          instances[i],
          shared.with(
              "extras",
              JsonObject.of(
                  extraNames,
                  extraValues.stream().map(values -> values.apply(instance)).toList())));
    }
    for (int i = 0; i < Math.min(features.length, instances.length); i++) {
      if (features[i] >= 0 && features[i] < rows.size()) {
        PropertyTable.Row row = rows.get((int) features[i]);
        nodes.setName(instances[i], row.name());
        nodes.setRest(instances[i], shared.with("extras", row.properties()));
      }
    }
  }

  /** Each element as a number, or as an array of them. */
  private static IntFunction<Json> elements(Accessor accessor, float[] numbers) {
    int[] whole = accessor.component() == ComponentType.UNSIGNED_INT ? accessor.ints() : null;
    int width = accessor.element().width();
    IntFunction<Json> number =
        at -> whole == null ? Json.of(numbers[at]) : Json.of(Integer.toUnsignedLong(whole[at]));
    return index ->
        width == 1
            ? number.apply(index)
            : Json.array(IntStream.range(index * width, (index + 1) * width).mapToObj(number));
  }

  /** A channel that drove a list's morph weights now drives those of each instance. */
  private void repeatMorphChannels() {
    if (instancesByNode.isEmpty()) {
      return;
    }
    for (int id = 0; id < before.size(Kind.ANIMATION); id++) {
      JsonCursor animation = before.field(Kind.ANIMATION, id);
      Json channels =
          Json.array(animation.get("channels").elements().stream().flatMap(this::repeatChannel));
      model.set(Kind.ANIMATION, id, new Entry(animation.object().with("channels", channels)));
    }
  }

  private Stream<JsonObject> repeatChannel(JsonCursor channel) {
    JsonCursor target = channel.get("target");
    Ids instances =
        ChannelTarget.of(channel)
            .filter(found -> found.property() == AnimationClip.Property.WEIGHTS)
            .map(found -> instancesByNode.get(found.node()))
            .orElse(null);
    if (instances == null) {
      return Stream.of(channel.object());
    }
    budget.reserve((long) instances.size() * EXTRA_BYTES, target);
    return instances.stream()
        .mapToObj(node -> References.renumberChannel(channel.object(), (_, _) -> node));
  }
}
