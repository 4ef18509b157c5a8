package dev.diorama.editor.export;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonPath;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Extract;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Scene;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Leaves only the glTF that Godot reads. Extensions that we do not know stay, for its add-ons. */
final class GodotSubset {
  private static final String MATERIALS = "KHR_materials_";
  private static final Set<String> READ =
      Set.of(
          MATERIALS + "unlit",
          MATERIALS + "emissive_strength",
          MATERIALS + "pbrSpecularGlossiness");
  private static final Set<String> UNDONE =
      Set.of(
          "KHR_mesh_quantization",
          "KHR_texture_transform",
          "EXT_texture_webp",
          "KHR_texture_basisu");
  private static final JsonPath PRIMITIVES = new JsonPath("primitives/*");

  private final Model model;
  private final ModelEditor result;
  private final SortedSet<String> ignored = new TreeSet<>();

  private GodotSubset(Model model) {
    this.model = model;
    result = model.edit();
  }

  static Model of(Model model, Consumer<String> cautions) {
    GodotSubset subset = new GodotSubset(model);
    subset.change(
        Kind.MATERIAL, id -> subset.withoutIgnored(model.field(Kind.MATERIAL, id).object()));
    subset.change(
        Kind.MESH,
        id ->
            PRIMITIVES.rewrite(
                model.field(Kind.MESH, id),
                primitive -> subset.withoutIgnored(primitive.object())));
    subset.change(Kind.TEXTURE, subset::plainTexture);
    model.table(Kind.IMAGE).ids().forEach(subset::makeUniversal);
    subset.chooseScene(cautions);
    subset.declare();
    if (!subset.ignored.isEmpty()) {
      cautions.accept(
          "Godot does not read %s, so that is left out."
              .formatted(String.join(", ", subset.ignored)));
    }
    return pruned(PlainVertices.of(subset.result.build(), cautions));
  }

  private void change(Kind kind, IntFunction<JsonObject> json) {
    model
        .table(kind)
        .ids()
        .forEach(id -> result.set(kind, id, model.table(kind).get(id).with(json.apply(id))));
  }

  private static boolean isIgnored(String extension) {
    return extension.startsWith(MATERIALS) && !READ.contains(extension);
  }

  private JsonObject withoutIgnored(JsonObject owner) {
    List<String> names =
        owner.object("extensions").keys().stream().filter(GodotSubset::isIgnored).toList();
    ignored.addAll(names);
    return owner.update("extensions", all -> all.without(names.toArray(String[]::new)));
  }

  /** With only the image that is shown, as its own source. */
  private JsonObject plainTexture(int id) {
    JsonObject json = model.field(Kind.TEXTURE, id).object();
    String[] sources =
        json.object("extensions").keys().stream()
            .filter(name -> name.contains("_texture_"))
            .toArray(String[]::new);
    return model
        .texture(id)
        .map(shown ->
            json.update("extensions", all -> all.without(sources)).with("source", shown.image()))
        .orElse(json);
  }

  private void makeUniversal(int id) {
    Entry image = model.table(Kind.IMAGE).get(id);
    Blob bytes = image.bytes();
    if (bytes != null
        && ImageFormat.of(bytes).filter(format -> !format.isUniversal()).isPresent()) {
      try {
        result.set(Kind.IMAGE, id, new Entry(image.json(), Images.encodePng(Images.decode(bytes))));
      } catch (Refusal e) {
        throw e.in(model.image(id).description());
      }
    }
  }

  /** Godot 3 refuses a file without a scene, and every version imports one scene alone. */
  private void chooseScene(Consumer<String> cautions) {
    if (model.scenes().isEmpty()) {
      result.scenes().add(new Scene(model.roots()));
    } else if (model.scenes().size() > 1) {
      cautions.accept("Godot imports only the default scene of the " + model.scenes().size() + ".");
    }
    result.setDefaultScene(Math.max(model.scene(), 0));
  }

  private void declare() {
    for (String list : List.of(Extensions.USED, Extensions.REQUIRED)) {
      SortedSet<String> names = Extensions.declared(model.root(), list);
      names.removeIf(name -> isIgnored(name) || UNDONE.contains(name));
      result.setRoot(Extensions.withList(result.root(), list, names));
    }
  }

  /** Without what is no longer used, unless an extension that we do not know may use it. */
  private static Model pruned(Model model) {
    return Extensions.unknown(model).isEmpty() ? Extract.used(model) : model;
  }
}
