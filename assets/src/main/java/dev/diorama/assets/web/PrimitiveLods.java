package dev.diorama.assets.web;

import dev.diorama.assets.Progress;
import dev.diorama.assets.animation.MorphTargets;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.gltf.GpuInstancing;
import dev.diorama.assets.interchange.ParallelJobs;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.BakeExtension;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Lod;
import dev.diorama.assets.mesh.LodCache;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.ShapeWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Detail levels for a page, as {@code DIORAMA_lods}: further lists of indices over a primitive's
 * own vertices. While the geometry is compressed each level is a primitive of its own, so that its
 * indices follow the vertices.
 */
final class PrimitiveLods {
  private static final String NAME = "DIORAMA_lods";
  private static final String ERROR = "extensions/" + NAME + "/error";

  /** A scene with fewer triangles is quick as it is. */
  private static final long MIN_SCENE_TRIANGLES = 250_000;

  /** Of all copies of a primitive. Fewer are not worth the download. */
  private static final long MIN_TRIANGLES = 10_000;

  private PrimitiveLods() {}

  /** Removes the levels of an earlier export, whose indices reordering the vertices would break. */
  static Model without(Model model) {
    ModelEditor out = model.edit();
    replacePrimitives(
        model,
        out,
        primitives ->
            primitives.stream().map(each -> Extensions.without(each.object(), NAME)).toList());
    return out.build();
  }

  /** Adds each level after the primitive that it is of. */
  static Model addAsPrimitives(Model model, LodCache cache) {
    Nodes nodes = model.nodes();
    long[] copies = new long[model.size(Kind.MESH)];
    IntStream.range(0, nodes.size())
        .filter(node -> nodes.mesh(node) >= 0)
        .forEach(node -> copies[nodes.mesh(node)] += Math.max(GpuInstancing.count(model, node), 1));
    Map<Shape, Long> triangles = new LinkedHashMap<>();
    model
        .table(Kind.MESH)
        .ids()
        .filter(mesh -> !MorphTargets.areIn(model.field(Kind.MESH, mesh)))
        .forEach(mesh ->
            model
                .mesh(mesh)
                .forEach(part ->
                    triangles.merge(
                        part.shape(), copies[mesh] * part.shape().triangleCount(), Long::sum)));
    if (triangles.values().stream().mapToLong(count -> count).sum() < MIN_SCENE_TRIANGLES) {
      return model;
    }
    triangles
        .entrySet()
        .removeIf(each ->
            each.getValue() < MIN_TRIANGLES || each.getKey().attributes().containsKey("JOINTS_0"));

    ModelEditor out = model.edit();
    List<Shape> shapes = List.copyOf(triangles.keySet());
    List<List<Lod>> lods =
        ParallelJobs.map(
            shapes, shape -> halving(cache.levelsOf(decode(shape)), shape), Progress.NONE);
    Map<Shape, List<JsonObject>> levels = new HashMap<>();
    for (int i = 0; i < shapes.size(); i++) {
      levels.put(
          shapes.get(i),
          lods.get(i).stream()
              .map(lod ->
                  JsonObject.EMPTY
                      .with(
                          "indices",
                          new ShapeWriter(out).indices(AccessorFactory.indices(lod.indices())))
                      .withAt(ERROR, Json.of(lod.error())))
              .toList());
    }
    replacePrimitives(
        model,
        out,
        primitives ->
            primitives.stream()
                .flatMap(primitive ->
                    Stream.concat(
                        Stream.of(primitive.object()),
                        levels
                            .getOrDefault(
                                Primitive.of(primitive, model::accessor).shape(), List.of())
                            .stream()
                            .map(level -> level.filledFrom(primitive.object().without("mode")))))
                .toList());
    return out.build();
  }

  /** Moves the levels into their primitives' extension. */
  static Model fold(Model model) {
    ModelEditor out = model.edit();
    replacePrimitives(
        model,
        out,
        primitives -> {
          List<JsonObject> folded = new ArrayList<>();
          List<Json> levels = new ArrayList<>();
          for (JsonCursor primitive : primitives) {
            Json error = primitive.object().at(ERROR);
            if (error == null) {
              levels.clear();
              folded.add(primitive.object());
            } else {
              levels.add(
                  JsonObject.EMPTY
                      .with("indices", primitive.get("indices").value())
                      .with("error", error));
              folded.add(
                  folded
                      .removeLast()
                      .withAt("extensions/" + NAME + "/levels", new Json.Array(levels)));
            }
          }
          return folded;
        });
    return out.build();
  }

  private static void replacePrimitives(
      Model model, ModelEditor out, Function<List<JsonCursor>, List<JsonObject>> change) {
    model
        .table(Kind.MESH)
        .ids()
        .forEach(id -> {
          JsonCursor mesh = model.field(Kind.MESH, id);
          out.set(
              Kind.MESH,
              id,
              new Entry(
                  mesh.object()
                      .with(
                          "primitives",
                          Json.array(change.apply(mesh.get("primitives").elements()).stream()))));
        });
  }

  private static Geometry decode(Shape shape) {
    Geometry plain = shape.decode();
    return new Geometry(
        plain.topology(),
        plain.positions(),
        plain.normals(),
        null,
        plain.uv0(),
        plain.uv1(),
        plain.colors(),
        shape.attribute(BakeExtension.UV, 2),
        plain.indices());
  }

  /** A level is worth its download if it has at most half the triangles of the one before. */
  private static List<Lod> halving(List<Lod> levels, Shape shape) {
    List<Lod> kept = new ArrayList<>();
    for (Lod level : levels) {
      if (2 * level.indices().length
          <= (kept.isEmpty() ? 3 * shape.triangleCount() : kept.getLast().indices().length)) {
        kept.add(level);
      }
    }
    return kept;
  }
}
