package dev.diorama.editor.export;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.mesh.Primitive;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.HeightBlend;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.SlotLook;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Bakes per-instance material overrides. glTF has no material per node, so each distinct mesh and
 * look becomes a mesh of its own, on the same accessors.
 */
final class LookBaker {

  private record WithLook<L>(int id, L look) {}

  private final Model source;
  private final ModelEditor model;
  private final CopyTable copies;
  private final Map<WithLook<Look>, Integer> meshes = new HashMap<>();
  private final Map<WithLook<SlotLook>, Integer> materials = new HashMap<>();
  private final Map<JsonObject, Integer> textures = new HashMap<>();
  private final Map<HeightBlend, Integer> blends = new HashMap<>();

  private final Map<String, Integer> names = new HashMap<>();

  private LookBaker(Model source, ModelEditor model, CopyTable copies) {
    this.source = source;
    this.model = model;
    this.copies = copies;
  }

  static void apply(Document document, BitSet nodes, ModelEditor model, CopyTable copies) {
    LookBaker baking = new LookBaker(document.model(), model, copies);
    document
        .looks()
        .forEachRow(node -> {
          int mesh = document.nodes().mesh(node);
          if (mesh >= 0 && nodes.get(node)) {
            WithLook<Look> key = new WithLook<>(mesh, document.look(node));
            model.nodes().setMesh(node, baking.meshes.computeIfAbsent(key, baking::mesh));
          }
        });
  }

  private int mesh(WithLook<Look> key) {
    JsonCursor mesh = source.field(Kind.MESH, key.id());
    List<JsonCursor> fields = mesh.get("primitives").elements();
    List<Primitive> primitives = source.mesh(key.id());
    List<Json> baked = new ArrayList<>();
    for (int slot = 0; slot < primitives.size(); slot++) {
      SlotLook look = key.look().slot(slot).in(source);
      baked.add(primitive(fields.get(slot).object(), primitives.get(slot), look));
    }
    JsonObject result = mesh.object().with("primitives", new Json.Array(baked));
    return result.equals(mesh.object()) ? key.id() : add(Kind.MESH, key.id(), result);
  }

  private JsonObject primitive(JsonObject json, Primitive primitive, SlotLook look) {
    int material =
        materials.computeIfAbsent(new WithLook<>(look.base(primitive), look), this::material);
    return material == primitive.material() ? json : json.with("material", material);
  }

  private int material(WithLook<SlotLook> key) {
    int base = key.id();
    HeightBlend blend = key.look().blend(source, base);
    if (blend != null) {
      int texture = blends.computeIfAbsent(blend, this::texture);
      return add(
          Kind.MATERIAL,
          base,
          key.look().blendedMaterial(source, base, texture).with("name", unique(name(blend))));
    }
    int image = key.look().image();
    int texture =
        image < 0
            ? -1
            : textures.computeIfAbsent(
                key.look().texture(source, base), json -> model.add(Kind.TEXTURE, json));
    JsonObject original = source.field(Kind.MATERIAL, base).object();
    JsonObject json = key.look().material(source, base, texture);
    if (json.equals(original)) {
      return base;
    }
    // Engines tell materials apart by name.
    String name = original.text("name").isEmpty() ? "material" : original.text("name");
    String shown = image < 0 ? "look" : source.image(image).name();
    return add(Kind.MATERIAL, base, json.with("name", unique(name + "_" + shown)));
  }

  private int texture(HeightBlend blend) {
    int image =
        model.add(Kind.IMAGE, JsonObject.EMPTY.with("name", name(blend)), blend.file(source));
    return model.add(Kind.TEXTURE, JsonObject.EMPTY.with("source", image));
  }

  private String name(HeightBlend blend) {
    return blend
        .images()
        .mapToObj(id -> FileNames.stem(source.image(id).name()) + "_")
        .collect(Collectors.joining("", "", "blend_" + Math.round(100 * blend.share())));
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
