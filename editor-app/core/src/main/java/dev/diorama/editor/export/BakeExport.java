package dev.diorama.editor.export;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonPath;
import dev.diorama.assets.light.BakeExtension;
import dev.diorama.assets.light.BakedLight;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.mesh.ComponentType;
import dev.diorama.assets.mesh.ElementType;
import dev.diorama.assets.mesh.LightmapUvs;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.mesh.PrimitiveMode;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Numbering;
import dev.diorama.assets.model.References;
import dev.diorama.assets.model.ShapeWriter;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.bake.Bake;
import dev.diorama.editor.feature.bake.BakeLayout;
import dev.diorama.editor.feature.bake.Signatures;
import dev.diorama.editor.feature.bake.StaticScene;
import dev.diorama.editor.spatial.Lights;
import dev.diorama.editor.spatial.World;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.joml.Vector2i;
import org.joml.Vector3d;

/**
 * Writes a project's baked light into an export for the web, as {@link BakeExtension}. The lightmap
 * UVs and places go in before the export's passes, which carry them through instancing and
 * batching. The images go in after them, and so stay exactly as they are.
 */
final class BakeExport {
  private static final List<String> IMAGE_NAMES =
      List.of("ambient", "direct", "direction", "sight", "probes", "reflections");
  private static final String EXTENSION = "extensions/" + BakeExtension.NAME;
  private static final JsonPath PRIMITIVES = new JsonPath("primitives/*");

  private record UnwrappedMesh(int mesh, BakeLayout.MeshUvs uvs) {}

  private record UnwrappedShape(Shape shape, LightmapUvs uvs) {}

  private final World world;
  private final Bake bake;
  private final BakeLayout layout;

  private BakeExport(World world, Bake bake, BakeLayout layout) {
    this.world = world;
    this.bake = bake;
    this.layout = layout;
  }

  /** Nothing if the document has no bake, or a damaged one. */
  static Optional<BakeExport> of(Document document, Consumer<String> warning) {
    Bake bake = Bake.of(document);
    if (bake == null) {
      return Optional.empty();
    }
    try {
      bake.light().check();
      BakeExport export = new BakeExport(World.of(document), bake, BakeLayout.read(bake.layout()));
      if (bake.isOutOfDate(export.world)) {
        warning.accept(
            "The baked light is out of date: the scene has changed since. Bake it again first.");
      }
      return Optional.of(export);
    } catch (Refusal e) {
      warning.accept("The baked light is left out: %s Bake it again.".formatted(e.getMessage()));
      return Optional.empty();
    }
  }

  /**
   * A model that was imported from such an export has what is left of that one's bake, which no
   * longer fits.
   */
  static Model withoutEarlier(Model model) {
    if (model.root().at(EXTENSION) == null && model.root().at(References.JOINED_ROOTS) == null) {
      return model;
    }
    ModelEditor out = model.edit();
    out.setRoot(Extensions.without(model.root(), BakeExtension.NAME));
    model
        .nodes()
        .rests()
        .forEachRow(node ->
            out.nodes()
                .setRest(node, Extensions.without(model.nodes().rest(node), BakeExtension.NAME)));
    return out.build();
  }

  /**
   * Gives the lightmapped nodes their places and unwrapped meshes, and marks the lamps that are
   * baked.
   */
  Model withLightmaps(Model model, Numbering numbering) {
    ModelEditor out = model.edit();
    Signatures signatures = new Signatures();
    Map<UnwrappedMesh, Integer> meshes = new HashMap<>();
    Map<UnwrappedShape, JsonObject> shapes = new HashMap<>();
    for (int node = 0; node < model.nodes().size(); node++) {
      int own = numbering.oldId(node);
      boolean placed =
          own >= 0
              && model.nodes().mesh(node) >= 0
              && world.isPresent(own)
              && world.document().nodes().mesh(own) >= 0;
      BakeLayout.Lightmap lightmap = placed ? layout.find(world, own, signatures) : null;
      if (lightmap != null) {
        out.nodes()
            .setMesh(
                node,
                meshes.computeIfAbsent(
                    new UnwrappedMesh(model.nodes().mesh(node), lightmap.uvs()),
                    key -> addMesh(model, key, shapes, out)));
        out.nodes()
            .setRest(
                node,
                BakeExtension.withPlace(
                    model.nodes().rest(node),
                    new Vector2i(lightmap.place() & 0xffff, lightmap.place() >>> 16)));
      }
    }
    return withLampsMarked(out.build(), numbering);
  }

  private Model withLampsMarked(Model model, Numbering numbering) {
    ModelEditor out = model.edit();
    for (Lights.Placed lamp : StaticScene.of(world).lamps()) {
      int node = numbering.newId(lamp.node());
      if (node >= 0 && layout.holds(lamp)) {
        out.nodes()
            .setRest(
                node, model.nodes().rest(node).withAt(EXTENSION + "/lightBaked", Json.of(true)));
      }
    }
    return out.build();
  }

  Model withImages(Model model) {
    ModelEditor out = model.edit();
    BakedLight light = bake.light();
    JsonObject images = JsonObject.EMPTY;
    for (int i = 0; i < IMAGE_NAMES.size(); i++) {
      JsonObject image =
          JsonObject.EMPTY
              .with("name", "baked " + IMAGE_NAMES.get(i))
              .with("mimeType", "image/png");
      images = images.with(IMAGE_NAMES.get(i), out.add(Kind.IMAGE, image, light.images().get(i)));
    }
    BakedLight.Grid grid = light.grid();

    out.setRoot(
        model
            .root()
            .withAt(
                EXTENSION,
                JsonObject.EMPTY
                    .with("images", images)
                    .with(
                        "grid",
                        JsonObject.EMPTY
                            .with("origin", Json.array(grid.origin()))
                            .with("spacing", Json.of(grid.spacing()))
                            .with(
                                "counts",
                                Json.array(
                                    new Vector3d(grid.countX(), grid.countY(), grid.countZ()))))
                    .with(
                        "rooms",
                        Json.array(
                            light.rooms().stream()
                                .map(room ->
                                    JsonObject.EMPTY
                                        .with("eye", Json.array(room.eye()))
                                        .with("min", Json.array(room.min()))
                                        .with("max", Json.array(room.max())))))));
    return out.build();
  }

  private static int addMesh(
      Model model, UnwrappedMesh key, Map<UnwrappedShape, JsonObject> shapes, ModelEditor out) {
    return out.add(
        Kind.MESH,
        PRIMITIVES.rewrite(
            model.field(Kind.MESH, key.mesh()),
            primitive -> {
              Shape shape = Primitive.of(primitive, model::accessor).shape();
              LightmapUvs uvs = key.uvs().of((Integer) primitive.step());
              if (shape.triangleCount() == 0 || 3 * shape.triangleCount() != uvs.cornerCount()) {
                return primitive.object();
              }
              JsonObject members =
                  shapes.computeIfAbsent(
                      new UnwrappedShape(shape, uvs),
                      _ -> new ShapeWriter(out).primitive(unwrapped(shape, uvs)));
              return members.filledFrom(primitive.object().without("attributes", "targets"));
            }));
  }

  private static Shape unwrapped(Shape shape, LightmapUvs uvs) {
    LightmapUvs.Split split = uvs.split(shape.decode().indices());
    Map<String, Accessor> attributes = new HashMap<>();
    shape
        .attributes()
        .forEach(
            (name, data) -> attributes.put(name, AccessorFactory.gather(data, split.sources())));
    attributes.put(
        BakeExtension.UV,
        AccessorFactory.attribute(
            ComponentType.UNSIGNED_SHORT, ElementType.VEC2, false, split.uvs()));
    return new Shape(PrimitiveMode.TRIANGLES, attributes, AccessorFactory.indices(split.indices()));
  }
}
