package dev.diorama.editor.export.godot;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.Geometry;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.mesh.Shape;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.WorldTransformWalk;
import dev.diorama.editor.document.Variants;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Gives each primitive the material that it is drawn with. Godot has no variants, its default
 * material is not glTF's, and it lights points and lines that have no normals. It also lights a
 * double-sided material from the wrong side on a mirrored node, so there each side gets its own
 * faces.
 */
final class MaterialAssignment {

  /** A member of primitives that {@link GodotMeshes} is to turn inside out. It is never written. */
  static final String BACK_FACES = "backFaces";

  private record Use(int material, boolean unlit, boolean singleSided) {}

  private final Model model;
  private final String variant;
  private final ModelEditor result;
  private final Map<Use, Integer> added = new HashMap<>();

  private MaterialAssignment(Model model, String variant) {
    this.model = model;
    this.variant = variant;
    result = model.edit();
  }

  static Model apply(Model model, String variant) {
    MaterialAssignment assignment = new MaterialAssignment(model, variant);
    model
        .table(Kind.MESH)
        .ids()
        .forEach(mesh ->
            assignment.result.set(Kind.MESH, mesh, new Entry(assignment.assign(mesh, false))));
    if (model.table(Kind.MATERIAL).ids().anyMatch(assignment::isDoubleSided)) {
      Map<Integer, Integer> mirrored = new HashMap<>();
      WorldTransformWalk.walk(
          model.nodes(),
          model.roots(),
          (node, world) -> {
            if (model.nodes().mesh(node) >= 0 && world.determinant() < 0) {
              assignment
                  .result
                  .nodes()
                  .setMesh(
                      node,
                      mirrored.computeIfAbsent(
                          model.nodes().mesh(node), assignment::forMirroredNodes));
            }
          });
    }
    return assignment.result.build();
  }

  private int forMirroredNodes(int mesh) {
    return Variants.primitives(model, variant, mesh).stream().anyMatch(this::hasTwoLitSides)
        ? result.add(Kind.MESH, assign(mesh, true))
        : mesh;
  }

  private boolean hasTwoLitSides(Primitive primitive) {
    return isDoubleSided(primitive.material())
        && !model.material(primitive.material()).unlit()
        && primitive.shape().triangleCount() > 0;
  }

  private boolean isDoubleSided(int material) {
    return model.field(Kind.MATERIAL, material).get("doubleSided").isTrue();
  }

  private JsonObject assign(int mesh, boolean mirrored) {
    JsonCursor json = model.field(Kind.MESH, mesh);
    Iterator<JsonCursor> originals = json.get("primitives").elements().iterator();
    List<Json> fronts = new ArrayList<>();
    List<Json> backs = new ArrayList<>();
    for (Primitive primitive : Variants.primitives(model, variant, mesh)) {
      Shape shape = primitive.shape();
      Use use =
          new Use(
              primitive.material(),
              shape.mode().topology() != Geometry.Topology.TRIANGLES
                  && !shape.attributes().containsKey("NORMAL"),
              mirrored && hasTwoLitSides(primitive));
      int material =
          use.material() >= 0 && !use.unlit() && !use.singleSided()
              ? use.material()
              : added.computeIfAbsent(use, this::add);
      JsonObject front =
          GodotExtensions.withoutUnreadMaterialExtensions(originals.next().object())
              .with("material", material);
      fronts.add(front);
      if (use.singleSided()) {
        backs.add(front.with(BACK_FACES, Json.of(true)));
      }
    }
    return json.object()
        .with("primitives", Json.array(Stream.concat(fronts.stream(), backs.stream())));
  }

  private int add(Use use) {
    JsonObject json =
        use.material() < 0
            ? JsonObject.EMPTY.with("name", "default")
            : model.field(Kind.MATERIAL, use.material()).object();
    json = use.singleSided() ? json.without("doubleSided") : json;
    return result.add(
        Kind.MATERIAL,
        use.unlit() ? GodotExtensions.with(json, "KHR_materials_unlit", JsonObject.EMPTY) : json);
  }
}
