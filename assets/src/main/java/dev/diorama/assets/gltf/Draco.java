package dev.diorama.assets.gltf;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonPath;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.ComponentType;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.ShapeWriter;
import dev.diorama.assets.model.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** {@code KHR_draco_mesh_compression}: gives each compressed primitive plain accessors. */
final class Draco {
  static final String NAME = "KHR_draco_mesh_compression";

  private static final JsonPath ATTRIBUTES = new JsonPath("*");

  /** Primitives that differ only in their material share these. */
  private record CompressedPrimitive(JsonObject extension, JsonObject attributes, int indices) {}

  private final Model before;
  private final ModelEditor model;
  private final DecompressionBudget budget;
  private final Map<CompressedPrimitive, JsonObject> decoded = new HashMap<>();
  private final ShapeWriter writer;
  private final ConsumedEntries consumed = new ConsumedEntries();

  private Draco(ModelEditor model, DecompressionBudget budget) {
    this.before = model.build();
    this.model = model;
    this.writer = new ShapeWriter(model);
    this.budget = budget;
  }

  static void decode(ModelEditor model, DecompressionBudget budget) {
    Draco draco = new Draco(model, budget);
    JsonPath primitives = new JsonPath("primitives/*");
    Table meshes = draco.before.table(Kind.MESH);
    for (int id = 0; id < meshes.size(); id++) {
      JsonObject mesh = primitives.rewrite(draco.before.field(Kind.MESH, id), draco::decompress);
      model.set(Kind.MESH, id, meshes.get(id).with(mesh));
    }
    draco.consumed.removeUnused(model);
  }

  private JsonObject decompress(JsonCursor primitive) {
    JsonCursor extension = primitive.extension(NAME);
    if (!extension.exists()) {
      return primitive.object();
    }
    CompressedPrimitive source =
        new CompressedPrimitive(
            extension.object(),
            primitive.get("attributes").object(),
            primitive.get("indices").natural(-1));
    JsonObject members = decoded.computeIfAbsent(source, _ -> decode(primitive, extension));
    // Draco gives a list of triangles, whatever went in.
    JsonObject rest = Extensions.without(primitive.object(), NAME);
    return members.filledFrom(rest.has("mode") ? rest.with("mode", 4) : rest);
  }

  /** The primitive's new {@code attributes} and {@code indices}. */
  private JsonObject decode(JsonCursor primitive, JsonCursor extension) {
    JsonCursor view = extension.get("bufferView");
    if (!before.table(Kind.VIEW).has(view.index(before.size(Kind.VIEW), Kind.VIEW.plural()))) {
      throw view.refusal("which holds an image");
    }
    consumed.add(Kind.VIEW, view.natural());
    DracoStream stream =
        Refusal.withContext(extension, () -> new DracoStream(before.view(view.natural()).bytes()));
    check(stream, primitive, extension);
    DracoResult mesh = Refusal.withContext(extension, stream::decode);

    JsonObject attributes =
        ATTRIBUTES.rewrite(
            primitive.get("attributes"),
            accessor -> {
              String name = accessor.step().toString();
              JsonCursor uniqueId = extension.get("attributes").get(name);
              return uniqueId.exists()
                  ? Json.of(attribute(accessor, name, mesh, uniqueId))
                  : accessor.value();
            });
    return JsonObject.EMPTY
        .with("attributes", attributes)
        .with(
            "indices",
            replace(
                primitive.get("indices"), writer.indices(AccessorFactory.indices(mesh.indices()))));
  }

  /** Holds the stream's counts against the accessors' and the limits, before it is decoded. */
  private void check(DracoStream stream, JsonCursor primitive, JsonCursor extension) {
    JsonCursor attributes = primitive.get("attributes");
    JsonCursor vertices = count(attributes.get(Shape.POSITION));
    JsonCursor corners =
        primitive.get("indices").exists() ? count(primitive.get("indices")) : vertices;
    // A strip has about as many triangles as corners, and no mesh has more.
    if (stream.triangles() > corners.natural()) {
      throw corners.refusal("but its Draco data has %d triangles".formatted(stream.triangles()));
    }
    if (stream.minPoints() > (long) vertices.natural() + corners.natural()) {
      throw vertices.refusal("but its Draco data has %d vertices".formatted(stream.minPoints()));
    }
    budget.reserve(stream.unpackedBytes(), corners);
    boolean allInside =
        attributes.object().keys().stream().allMatch(extension.get("attributes").object()::has)
            && primitive.get("targets").elements().isEmpty();
    if (!allInside && stream.reordersPoints()) {
      throw new Refusal(
              "its morph targets or plain attributes cannot be matched to vertices that Draco has"
                  + " reordered. Compress it with Draco's sequential method.")
          .in(extension);
    }
  }

  private JsonCursor count(JsonCursor accessor) {
    return before.field(Kind.ACCESSOR, accessor.natural()).get("count");
  }

  private int attribute(JsonCursor reference, String name, DracoResult mesh, JsonCursor uniqueId) {
    JsonCursor declared = before.field(Kind.ACCESSOR, reference.natural());
    ElementType element = ElementType.of(declared.get("type"));
    boolean normalized = declared.get("normalized").isTrue();
    int id = uniqueId.natural();
    Accessor values = Refusal.withContext(uniqueId, () -> mesh.values(id, element, normalized));
    budget.reserve((long) values.count() * element.bytes(ComponentType.FLOAT), uniqueId);
    return replace(reference, writer.attribute(name, values));
  }

  /** Gives a new accessor the name and extras of the one that stood for it. */
  private int replace(JsonCursor reference, int id) {
    int old = reference.natural(-1);
    consumed.add(Kind.ACCESSOR, old);
    JsonObject described =
        before
            .field(Kind.ACCESSOR, old)
            .object()
            .without("byteOffset", "normalized", "min", "max", "sparse");
    JsonObject made = Objects.requireNonNull(model.get(Kind.ACCESSOR, id)).json();
    model.set(Kind.ACCESSOR, id, new Entry(made.filledFrom(described)));
    return id;
  }
}
