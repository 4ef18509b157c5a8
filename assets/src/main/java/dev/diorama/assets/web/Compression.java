package dev.diorama.assets.web;

import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.gltf.GpuInstancing;
import dev.diorama.assets.gltf.MeshoptView;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonPath;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.ComponentType;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.Table;
import dev.diorama.assets.web.Streams.Use;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes all of a model's accessors anew, rounded and compressed. Nothing else changes: positions
 * and UVs keep their units, so no node, skin or material has to make up for it.
 */
final class Compression {
  private static final JsonPath PRIMITIVES = new JsonPath("primitives/*");
  private static final JsonPath SAMPLERS = new JsonPath("samplers/*");
  private static final JsonPath LISTS =
      new JsonPath("extensions/" + GpuInstancing.NAME + "/attributes/*");

  /** An accessor of keys, and what they drive. Each copy of an animated model has the same. */
  private record Key(int accessor, String path) {}

  private final Map<Integer, Integer> times = new HashMap<>();
  private final Map<Key, Integer> outputs = new HashMap<>();
  private final Model model;
  private final ModelEditor out;
  private final Streams streams;
  private final Tolerances tolerances;

  private Compression(Model model) {
    this.model = model;
    Map<Kind, Table> tables = new EnumMap<>(Kind.class);
    tables.putAll(model.tables());
    tables.keySet().removeAll(List.of(Kind.VIEW, Kind.ACCESSOR));
    out = new Model(model.nodes(), model.scenes(), model.scene(), tables, model.root()).edit();
    streams = new Streams(out);
    tolerances = new Tolerances(model);
  }

  /** The model must have no extension that may hold an accessor's index unbeknown to us. */
  static Model apply(Model model, Progress progress) {
    Compression compression = new Compression(model);
    compression.meshes(progress.part(0, 0.8));
    model.nodes().rests().forEachRow(compression::instances);
    model.table(Kind.SKIN).ids().forEach(compression::skin);
    model.table(Kind.ANIMATION).ids().forEach(compression::animation);
    ModelEditor out = compression.out;
    if (compression.streams.finish(progress.part(0.8, 1))) {
      out.setRoot(
          Extensions.require(
              Extensions.require(out.root(), MeshoptView.EXTENSION), Extensions.QUANTIZATION));
    }
    return out.build();
  }

  private void meshes(Progress progress) {
    Map<JsonObject, VertexSet> sets = new LinkedHashMap<>();
    Map<Integer, Demands> materials = new HashMap<>();
    int[] meshes = model.table(Kind.MESH).ids().toArray();
    for (int mesh : meshes) {
      Demands ofMesh = Demands.ofPositions(tolerances.vertices(mesh));
      for (JsonCursor primitive : model.field(Kind.MESH, mesh).get("primitives").elements()) {
        if (hasVertices(primitive)) {
          Demands demands =
              Maps.materials(primitive).stream()
                  .mapToObj(id ->
                      materials.computeIfAbsent(
                          id, _ -> Demands.of(model.field(Kind.MATERIAL, id), model.material(id))))
                  .reduce(ofMesh, Demands::and);
          sets.computeIfAbsent(VertexSet.key(primitive), _ -> new VertexSet(primitive))
              .addUser(primitive, demands);
        }
      }
    }
    Workers.map(List.copyOf(sets.values()), set -> set.prepare(model), progress)
        .forEach(set -> set.write(streams));
    for (int mesh : meshes) {
      JsonObject json =
          PRIMITIVES.rewrite(
              model.field(Kind.MESH, mesh),
              primitive -> {
                VertexSet set = sets.get(VertexSet.key(primitive));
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
              .rewrite(JsonCursor.of("", json), id -> Json.of(exact(Use.VERTICES, id.natural())));
    }
    return json;
  }

  private int exact(Use use, int accessor) {
    return streams.add(use, "", QuantizedAccessor.exact(model.accessor(accessor)));
  }

  private void instances(int node) {
    Nodes nodes = model.nodes();
    JsonObject rest =
        LISTS.rewrite(
            JsonCursor.of("", nodes.rest(node)),
            attribute -> {
              String name = attribute.step().toString();
              float[] given = model.accessor(attribute.natural()).floats();
              QuantizedAccessor numbers =
                  switch (name) {
                    case "TRANSLATION" ->
                        QuantizedAccessor.rounded(ElementType.VEC3, given, tolerances.list(node));
                    case "ROTATION" -> QuantizedAccessor.rotations(given);
                    default -> QuantizedAccessor.scales(given);
                  };
              // Taking a matrix apart leaves scales that are one but for their last bits.
              return name.equals("SCALE") && numbers.areOnes()
                  ? null
                  : Json.of(streams.add(Use.OTHER, name, numbers));
            });
    out.nodes().setRest(node, rest);
  }

  private void skin(int id) {
    Entry skin = model.table(Kind.SKIN).get(id);
    out.set(
        Kind.SKIN,
        id,
        skin.renumbered(
            Kind.SKIN, (kind, at) -> kind == Kind.ACCESSOR ? exact(Use.OTHER, at) : at));
  }

  private void animation(int id) {
    JsonCursor animation = model.field(Kind.ANIMATION, id);
    Map<Integer, String> paths = new HashMap<>();
    for (JsonCursor channel : animation.get("channels").elements()) {
      String path = channel.get("target").get("path").text("");
      paths.merge(channel.get("sampler").natural(), path, (a, b) -> a.equals(b) ? a : "");
    }
    JsonObject json =
        SAMPLERS.rewrite(
            animation,
            sampler -> {
              // A spline's tangents lie among its values, and are of any size.
              boolean spline = sampler.get("interpolation").text("").equals("CUBICSPLINE");
              String path = spline ? "" : paths.getOrDefault(sampler.step(), "");
              Key key = new Key(sampler.get("output").natural(), path);
              return sampler
                  .object()
                  .with(
                      "input",
                      times.computeIfAbsent(
                          sampler.get("input").natural(), at -> exact(Use.TIMES, at)))
                  .with("output", outputs.computeIfAbsent(key, this::keys));
            });
    out.set(Kind.ANIMATION, id, new Entry(json));
  }

  private int keys(Key key) {
    Accessor data = model.accessor(key.accessor());
    ElementType element = data.element();
    float[] given = data.floats();
    QuantizedAccessor numbers =
        switch (data.component() == ComponentType.FLOAT ? key.path() + " " + element : "") {
          case "translation VEC3" ->
              QuantizedAccessor.rounded(element, given, Tolerances.path(Bounds.of(given)));
          case "rotation VEC4" -> QuantizedAccessor.turns(given);
          case "scale VEC3" -> QuantizedAccessor.scales(given);
          case "weights SCALAR" -> QuantizedAccessor.rounded(element, given, -12);
          default -> QuantizedAccessor.exact(data);
        };
    return streams.add(Use.OTHER, key.path(), numbers);
  }
}
