package dev.diorama.assets.web;

import dev.diorama.assets.Progress;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.gltf.GpuInstancing;
import dev.diorama.assets.gltf.MeshoptView;
import dev.diorama.assets.interchange.ParallelJobs;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonPath;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.Table;
import dev.diorama.assets.web.MeshoptStreams.AccessorUse;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Quantisation and meshopt compression of all of a model's accessors, within an {@link
 * ErrorBudget}. Nothing else changes: positions and UVs keep their units, so no node, skin or
 * material has to make up for it.
 */
final class AccessorCompressor {
  private static final JsonPath PRIMITIVES = new JsonPath("primitives/*");

  private static final JsonPath INSTANCE_ATTRIBUTES =
      new JsonPath("extensions/" + GpuInstancing.NAME + "/attributes/*");

  /** What the budget allows the instances of one node. */
  private record InstanceSteps(
      int node, int translation, double rotationError, double scaleError) {}

  private final Model model;
  private final ModelEditor out;
  private final MeshoptStreams streams;
  private final ErrorBudget budget;

  private AccessorCompressor(Model model) {
    this.model = model;
    Map<Kind, Table> tables = new EnumMap<>(Kind.class);
    tables.putAll(model.tables());
    tables.keySet().removeAll(List.of(Kind.VIEW, Kind.ACCESSOR));
    out = new Model(model.nodes(), model.scenes(), model.scene(), tables, model.root()).edit();
    streams = new MeshoptStreams(out);
    budget = new ErrorBudget(model);
  }

  /** Accessors get new ids, so the model must have no unknown extension that may refer to one. */
  static Model apply(Model model, Progress progress) {
    AccessorCompressor compression = new AccessorCompressor(model);
    compression.meshes(progress.part(0, 0.8));
    compression.instances();
    model.table(Kind.SKIN).ids().forEach(compression::skin);
    ModelEditor out = compression.out;
    new AnimationCompressor(model, compression.budget, compression.streams).write(out);
    if (compression.streams.finish(progress.part(0.8, 1))) {
      out.setRoot(
          Extensions.require(
              Extensions.require(out.root(), MeshoptView.EXTENSION), Extensions.QUANTIZATION));
    }
    return out.build();
  }

  private void meshes(Progress progress) {
    Map<JsonObject, VertexSet> sets = new LinkedHashMap<>();
    Map<Integer, VertexRequirements> materials = new HashMap<>();
    int[] meshes = model.table(Kind.MESH).ids().toArray();
    for (int mesh : meshes) {
      VertexRequirements ofMesh = VertexRequirements.of(budget.vertices(mesh));
      for (JsonCursor primitive : model.primitives(mesh)) {
        if (hasVertices(primitive)) {
          VertexRequirements requirements =
              TextureInfos.materials(primitive).stream()
                  .mapToObj(id ->
                      materials.computeIfAbsent(
                          id,
                          _ ->
                              VertexRequirements.of(
                                  model.field(Kind.MATERIAL, id), model.material(id))))
                  .reduce(ofMesh, VertexRequirements::and);
          sets.computeIfAbsent(Primitive.vertexKey(primitive), _ -> new VertexSet(primitive))
              .addUser(primitive, requirements);
        }
      }
    }
    ParallelJobs.map(List.copyOf(sets.values()), set -> set.prepare(model), progress)
        .forEach(set -> set.write(streams));
    for (int mesh : meshes) {
      JsonObject json =
          PRIMITIVES.rewrite(
              model.field(Kind.MESH, mesh),
              primitive -> {
                VertexSet set = sets.get(Primitive.vertexKey(primitive));
                return set == null ? undrawn(primitive) : set.rewrite(primitive);
              });
      out.set(Kind.MESH, mesh, new Entry(json));
    }
  }

  private boolean hasVertices(JsonCursor primitive) {
    JsonCursor positions = primitive.get("attributes").get(Shape.POSITION);
    return positions.exists() && model.accessor(positions.natural()).count() > 0;
  }

  /** glTF allows a primitive without positions, which nobody draws. */
  private JsonObject undrawn(JsonCursor primitive) {
    JsonObject json = primitive.object().without("indices");
    for (String place : List.of("attributes/*", "targets/*/*")) {
      json =
          new JsonPath(place)
              .rewrite(
                  JsonCursor.of("", json),
                  id -> Json.of(exact(AccessorUse.VERTICES, id.natural())));
    }
    return json;
  }

  private int exact(AccessorUse use, int accessor) {
    return streams.add(use, "", QuantizedAccessor.exact(model.accessor(accessor)));
  }

  private void instances() {
    Nodes nodes = model.nodes();
    IntList instanced = new IntList();
    nodes
        .rests()
        .forEachRow(node -> {
          if (GpuInstancing.count(model, node) > 0) {
            instanced.add(node);
          }
        });
    int[] all = instanced.toArray();
    List<Map<String, QuantizedAccessor>> rounded =
        IntStream.of(all)
            .mapToObj(node ->
                new InstanceSteps(
                    node,
                    budget.instanceTranslations(node),
                    budget.instanceRotationError(node),
                    budget.instanceScaleError(node)))
            .toList()
            .parallelStream()
            .map(this::rounded)
            .toList();
    for (int index = 0; index < all.length; index++) {
      Map<String, QuantizedAccessor> attributes = rounded.get(index);
      out.nodes()
          .setRest(
              all[index],
              INSTANCE_ATTRIBUTES.rewrite(
                  JsonCursor.of("", nodes.rest(all[index])),
                  attribute -> {
                    String name = attribute.step().toString();
                    return attributes.containsKey(name)
                        ? Json.of(streams.add(AccessorUse.OTHER, name, attributes.get(name)))
                        : null;
                  }));
    }
  }

  private Map<String, QuantizedAccessor> rounded(InstanceSteps steps) {
    Map<String, QuantizedAccessor> rounded = new HashMap<>();
    JsonCursor attributes = GpuInstancing.attributes(model.nodes(), steps.node());
    for (String name : attributes.object().keys()) {
      Accessor given = model.accessor(attributes.get(name).natural());
      rounded.put(
          name,
          switch (name) {
            case "TRANSLATION" ->
                QuantizedAccessor.rounded(ElementType.VEC3, given.floats(), steps.translation());
            case "ROTATION" -> QuantizedAccessor.rotations(given.floats(), steps.rotationError());
            case "SCALE" -> QuantizedAccessor.scales(given.floats(), steps.scaleError());
            default -> QuantizedAccessor.exact(given);
          });
    }
    // Taking a matrix apart leaves scales that are one but for their last bits.
    rounded.computeIfPresent("SCALE", (_, scales) -> scales.areOnes() ? null : scales);
    return rounded;
  }

  private void skin(int id) {
    Entry skin = model.table(Kind.SKIN).get(id);
    out.set(
        Kind.SKIN,
        id,
        skin.renumbered(
            Kind.SKIN, (kind, at) -> kind == Kind.ACCESSOR ? exact(AccessorUse.OTHER, at) : at));
  }
}
