package dev.diorama.editor.export;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.SlotLook;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * glTF has no material per node, so each distinct mesh and look becomes a mesh of its own, on the
 * same accessors.
 */
final class LookBaking {

  private record Dressed<L>(int id, L look) {}

  private final Model source;
  private final ModelEditor model;
  private final Copies copies;
  private final Map<Dressed<Look>, Integer> meshes = new HashMap<>();
  private final Map<Dressed<SlotLook>, Integer> materials = new HashMap<>();
  private final Map<JsonObject, Integer> textures = new HashMap<>();

  private final Map<String, Integer> names = new HashMap<>();

  private LookBaking(Model source, ModelEditor model, Copies copies) {
    this.source = source;
    this.model = model;
    this.copies = copies;
  }

  static void apply(Document document, BitSet nodes, ModelEditor model, Copies copies) {
    LookBaking baking = new LookBaking(document.model(), model, copies);
    document
        .looks()
        .forEachRow(node -> {
          int mesh = document.nodes().mesh(node);
          if (mesh >= 0 && nodes.get(node)) {
            Dressed<Look> dressed = new Dressed<>(mesh, document.look(node));
            model.nodes().setMesh(node, baking.meshes.computeIfAbsent(dressed, baking::mesh));
          }
        });
  }

  private int mesh(Dressed<Look> dressed) {
    JsonCursor mesh = source.field(Kind.MESH, dressed.id());
    List<JsonCursor> fields = mesh.get("primitives").elements();
    List<Primitive> primitives = source.mesh(dressed.id());
    List<Json> baked = new ArrayList<>();
    for (int slot = 0; slot < primitives.size(); slot++) {
      SlotLook look = dressed.look().slot(slot).in(source);
      baked.add(primitive(fields.get(slot).object(), primitives.get(slot), look));
    }
    JsonObject result = mesh.object().with("primitives", new Json.Array(baked));
    return result.equals(mesh.object()) ? dressed.id() : add(Kind.MESH, dressed.id(), result);
  }

  private JsonObject primitive(JsonObject json, Primitive primitive, SlotLook look) {
    int material =
        materials.computeIfAbsent(new Dressed<>(look.base(primitive), look), this::material);
    return material == primitive.material() ? json : json.with("material", material);
  }

  private int material(Dressed<SlotLook> dressed) {
    int base = dressed.id();
    int image = dressed.look().image();
    int texture =
        image < 0
            ? -1
            : textures.computeIfAbsent(
                dressed.look().texture(source, base), json -> model.add(Kind.TEXTURE, json));
    JsonObject original = source.field(Kind.MATERIAL, base).object();
    JsonObject json = dressed.look().material(source, base, texture);
    if (json.equals(original)) {
      return base;
    }
    // Engines tell materials apart by name.
    String name = original.text("name").isEmpty() ? "material" : original.text("name");
    String shown = image < 0 ? "look" : source.image(image).name();
    return add(Kind.MATERIAL, base, json.with("name", unique(name + "_" + shown)));
  }

  private String unique(String name) {
    int count = names.merge(name, 1, Integer::sum);
    return count == 1 ? name : name + "_" + count;
  }

  private int add(Kind kind, int original, JsonObject json) {
    int id = model.add(kind, json);
    copies.add(kind, original, id);
    return id;
  }
}
