package dev.diorama.editor.export;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonPath;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.BoxProjection;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.ShapeWriter;
import dev.diorama.assets.model.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives each textured primitive that has no UVs the box-projected ones that the viewport shows. */
final class UvGenerator {
  private static final JsonPath PRIMITIVES = new JsonPath("primitives/*");
  private static final JsonPath MORPH_TARGETS = new JsonPath("targets/*/*");

  private final Model source;
  private final ShapeWriter writer;

  /** By the members that make a primitive's shape, those members with UVs. */
  private final Map<JsonObject, JsonObject> projected = new HashMap<>();

  private UvGenerator(ModelEditor model) {
    source = model.build();
    writer = new ShapeWriter(model);
  }

  static void supply(ModelEditor model) {
    UvGenerator uvs = new UvGenerator(model);
    Table meshes = uvs.source.table(Kind.MESH);
    meshes
        .ids()
        .forEach(id ->
            model.set(
                Kind.MESH, id, meshes.get(id).with(uvs.mesh(uvs.source.field(Kind.MESH, id)))));
  }

  /**
   * Projection splits vertices, so the extensions go that describe how the old ones were joined.
   */
  private JsonObject mesh(JsonCursor mesh) {
    JsonObject result = PRIMITIVES.rewrite(mesh, this::supply);
    return result.equals(mesh.object())
        ? mesh.object()
        : result.withAt("extensions/EXT_mesh_manifold", null);
  }

  private Json supply(JsonCursor primitive) {
    JsonObject json = primitive.object();
    if (json.object("attributes").has(BoxProjection.UV) || !isTextured(json)) {
      return json;
    }
    JsonObject shape = JsonObject.EMPTY;
    for (String member : List.of("attributes", "indices", "mode", "targets")) {
      shape = shape.with(member, json.get(member));
    }
    return projected
        .computeIfAbsent(shape, this::project)
        .filledFrom(json.withAt("extensions/CESIUM_primitive_outline", null));
  }

  /** By its own material or by a variant's. */
  private boolean isTextured(JsonObject primitive) {
    JsonObject mesh = JsonObject.EMPTY.with("primitives", new Json.Array(List.of(primitive)));
    return References.to(Kind.MATERIAL, Kind.MESH, mesh).stream()
        .anyMatch(id -> source.material(id).readsFirstUvs());
  }

  private JsonObject project(JsonObject json) {
    Shape shape = Primitive.of(JsonCursor.of("", json), source::accessor).shape();
    BoxProjection box = BoxProjection.of(shape);
    int[] sources = box.sources().stream().toArray();
    if (sources.length == 0) {
      return json;
    }
    JsonObject morphed =
        MORPH_TARGETS.rewrite(
            JsonCursor.of("", json),
            target ->
                Json.of(
                    writer.attribute(
                        target.step().toString(),
                        AccessorFactory.gather(source.accessor(target.natural()), sources))));
    return writer.primitive(box.shape()).filledFrom(morphed);
  }
}
