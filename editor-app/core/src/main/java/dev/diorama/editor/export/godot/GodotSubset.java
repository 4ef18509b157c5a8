package dev.diorama.editor.export.godot;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonPath;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.mesh.AccessorFactory;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.ModelExtractor;
import dev.diorama.assets.model.ShapeWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Leaves only the glTF that Godot reads. Extensions that we do not know stay, for its add-ons. */
final class GodotSubset {
  private static final String MATERIALS = "KHR_materials_";
  private static final String POINTER = "KHR_animation_pointer";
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
    subset.change(Kind.LIGHT, subset::spelledOut);
    // An extension that we do not know may use what seems unused.
    boolean prunes = Extensions.unknown(model).isEmpty();
    subset.change(Kind.ANIMATION, id -> subset.withoutDangling(id, prunes));
    subset.declare();
    if (!subset.ignored.isEmpty()) {
      cautions.accept(
          "Godot does not read %s, so that is left out."
              .formatted(String.join(", ", subset.ignored)));
    }
    Model plain = PlainVertices.of(DenseAccessors.of(subset.result.build()), cautions);
    return withSomeData(prunes ? ModelExtractor.used(plain) : plain);
  }

  /** Godot 3 refuses a file with no accessor, such as one of markers alone. */
  private static Model withSomeData(Model model) {
    ModelEditor result = model.edit();
    if (model.size(Kind.ACCESSOR) == 0) {
      new ShapeWriter(result).indices(AccessorFactory.indices(new int[2]));
    }
    return result.build();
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

  /** Godot 3 refuses a spot that leaves an angle to its default. */
  private JsonObject spelledOut(int light) {
    JsonCursor json = model.field(Kind.LIGHT, light);
    return Light.of(json).writtenOver(json.object());
  }

  /** Without the channels that point into what is taken out, unless it would stay with none. */
  private JsonObject withoutDangling(int id, boolean prunes) {
    JsonCursor animation = model.field(Kind.ANIMATION, id);
    List<Json> kept = new ArrayList<>();
    for (JsonCursor channel : animation.get("channels").elements()) {
      String pointer = channel.get("target").extension(POINTER).get("pointer").text("");
      Stream.of(pointer.split("/", -1))
          .filter(GodotSubset::isTakenOut)
          .findFirst()
          .ifPresentOrElse(
              name -> ignored.add("animations of " + name), () -> kept.add(channel.object()));
    }
    return kept.isEmpty() && !prunes
        ? animation.object()
        : animation.object().with("channels", new Json.Array(kept));
  }

  private static boolean isTakenOut(String extension) {
    return isIgnored(extension) || UNDONE.contains(extension);
  }

  private void declare() {
    for (String list : List.of(Extensions.USED, Extensions.REQUIRED)) {
      SortedSet<String> names = Extensions.declared(model.root(), list);
      names.removeIf(GodotSubset::isTakenOut);
      result.setRoot(Extensions.withList(result.root(), list, names));
    }
  }
}
