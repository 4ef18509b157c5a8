package dev.diorama.editor.feature.recipe;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.ShapeWriter;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.SlotLook;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Adds the meshes that a recipe makes to a draft. They are ordinary meshes, so picking, shadows,
 * baking and exports need to know nothing of them.
 */
public final class GeneratedMeshes {
  /** The triangles of one material slot, and how they look. */
  public record Slot(MeshBuilder triangles, SlotLook look) {}

  private final Draft draft;
  private final JsonObject material;
  private int materialRow = -1;

  /**
   * {@code material} is for the slots whose looks name none. One of the same name that the document
   * has is taken in its place.
   */
  public GeneratedMeshes(Draft draft, JsonObject material) {
    this.draft = draft;
    this.material = material;
  }

  /** A white material that is no metal. */
  public static JsonObject dielectric(String name, double roughness) {
    return JsonObject.EMPTY
        .with("name", name)
        .with(
            Material.PBR,
            JsonObject.EMPTY.with("metallicFactor", 0).with("roughnessFactor", Json.of(roughness)));
  }

  /** One instance with a new mesh of these slots; none if they are all empty. */
  public List<Instance> instance(long id, String name, Vector3dc position, List<Slot> slots) {
    return instance(id, JsonObject.EMPTY.with("name", name), position, slots);
  }

  /** {@code mesh} has the name, and any other members of the glTF mesh but its primitives. */
  public List<Instance> instance(long id, JsonObject mesh, Vector3dc position, List<Slot> slots) {
    List<Slot> used = slots.stream().filter(slot -> !slot.triangles().isEmpty()).toList();
    if (used.isEmpty()) {
      return List.of();
    }
    ShapeWriter writer = new ShapeWriter(draft.model());
    List<Json> primitives =
        used.stream()
            .<Json>map(slot ->
                writer.primitive(slot.triangles().shape()).with("material", material(slot.look())))
            .toList();
    int row = draft.model().add(Kind.MESH, mesh.with("primitives", new Json.Array(primitives)));
    return instance(id, mesh.text("name"), position, row, used.stream().map(Slot::look).toList());
  }

  /**
   * One instance with the triangles of a mesh that was made before, and a new look for each of its
   * slots.
   */
  public List<Instance> withLooks(long id, int mesh, Vector3dc position, List<SlotLook> looks) {
    JsonCursor old = draft.before().model().field(Kind.MESH, mesh);
    List<JsonCursor> primitives = old.get("primitives").elements();
    JsonObject json =
        old.object()
            .with(
                "primitives",
                Json.array(
                    IntStream.range(0, looks.size())
                        .mapToObj(slot ->
                            primitives
                                .get(slot)
                                .object()
                                .with("material", material(looks.get(slot))))));
    return instance(
        id,
        json.text("name"),
        position,
        json.equals(old.object()) ? mesh : draft.model().add(Kind.MESH, json),
        looks);
  }

  private static List<Instance> instance(
      long id, String name, Vector3dc position, int mesh, List<SlotLook> looks) {
    Look look = new Look(looks.stream().map(slot -> slot.withMaterial(-1)).toList());
    return List.of(
        Instance.rounded(
            id,
            new Variant(-1, List.of(new Variant.Part(-1, mesh, look)), JsonObject.EMPTY),
            name,
            position,
            new Quaterniond(),
            new Vector3d(1)));
  }

  /** The row of the material that a slot with this look starts from. */
  public int material(SlotLook look) {
    return look.material() >= 0 ? look.material() : materialRow();
  }

  private int materialRow() {
    if (materialRow < 0) {
      Table all = draft.before().model().table(Kind.MATERIAL);
      materialRow =
          all.ids()
              .filter(id -> all.get(id).name().equals(material.text("name")))
              .findFirst()
              .orElseGet(() -> draft.model().add(Kind.MATERIAL, material));
    }
    return materialRow;
  }
}
