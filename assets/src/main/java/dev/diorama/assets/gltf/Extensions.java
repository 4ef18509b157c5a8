package dev.diorama.assets.gltf;

import dev.diorama.assets.animation.NodeVisibility;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.References;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which glTF extensions are understood, and which ones a model uses. */
public final class Extensions {
  public static final String USED = "extensionsUsed";
  public static final String REQUIRED = "extensionsRequired";
  public static final String QUANTIZATION = "KHR_mesh_quantization";

  /** A behavior graph can compute an index as it runs, so not all of its indices can be found. */
  public static final String INTERACTIVITY = "KHR_interactivity";

  /** Those that the viewport honours, besides {@link Material#DRAWN}. */
  private static final Set<String> DRAWN =
      Set.of(
          "KHR_texture_transform",
          "KHR_materials_variants",
          Light.EXTENSION,
          NodeVisibility.EXTENSION,
          QUANTIZATION,
          Meshopt.EXT,
          Meshopt.KHR,
          Draco.NAME,
          GpuInstancing.NAME,
          TextureSources.WEBP,
          TextureSources.BASIS,
          TextureSources.DDS);

  /** Carried extensions that hold no index, or only those that the core's references cover. */
  private static final Pattern CARRIED =
      Pattern.compile(
          String.join(
              "|",
              "(KHR|EXT|ADOBE|OMI)_materials_.*",
              "KHR_animation_pointer",
              "KHR_gaussian_splatting",
              "KHR_node_(hover|select)ability",
              "EXT_texture_(avif|astc)",
              "MSFT_packing_.*",
              "MSFT_minecraftMesh",
              "MSFT_sRGBFactors",
              "OMI_(link|personality|seat|spawn_point)",
              FileClaims.SINGLE_ROOT,
              FileClaims.GEOMETRY_METADATA));

  /**
   * Known extensions that read accessors, vertex order or texels which the core does not tell of.
   */
  private static final Pattern EXACT =
      Pattern.compile(
          String.join(
              "|",
              "(EXT|ADOBE)_materials_.*",
              "KHR_gaussian_splatting",
              "EXT_texture_(avif|astc)",
              "EXT_mesh_(manifold|features)",
              "EXT_instance_features",
              "EXT_structural_metadata",
              "CESIUM_primitive_outline",
              "MSFT_packing_.*",
              "MSFT_lod"));

  private Extensions() {}

  /** Whether it is drawn or carried, so that a file may require it. */
  static boolean isSupported(String name) {
    return DRAWN.contains(name) || References.isCarried(name) || CARRIED.matcher(name).matches();
  }

  /** Whether {@link References} knows every index that it can hold. */
  public static boolean isKnown(String name) {
    return isSupported(name) && !name.equals(INTERACTIVITY);
  }

  /** Whether a model that has it is still whole after its vertices and images are encoded anew. */
  public static boolean allowsReencoding(String name) {
    return isKnown(name) && !EXACT.matcher(name).matches();
  }

  /** Refuses a file that cannot be shown without an extension that we do not know. */
  static void checkRequired(JsonCursor root, Consumer<String> warn) {
    for (JsonCursor name : root.get(REQUIRED).elements()) {
      if (!isSupported(name.text())) {
        throw name.refusal("an extension that Diorama does not know");
      }
      if (!DRAWN.contains(name.text()) && !Material.DRAWN.contains(name.text())) {
        warn.accept("it needs %s, which is kept for export but not drawn.".formatted(name.text()));
      }
    }
    root.get(USED).elements().forEach(JsonCursor::text);
  }

  /** The names in one of the root's two lists. */
  public static SortedSet<String> declared(JsonObject root, String list) {
    SortedSet<String> names = new TreeSet<>();
    JsonCursor.of(list, root.get(list)).elements().forEach(name -> names.add(name.text()));
    return names;
  }

  /** The extensions that some object in the model has. */
  public static SortedSet<String> present(Model model) {
    SortedSet<String> names = new TreeSet<>();
    collect(model.root(), names);
    model.scenes().forEach(scene -> collect(scene.rest(), names));
    model.nodes().forEachDistinctRest(node -> collect(model.nodes().rest(node), names));
    for (Kind kind : Kind.TABLES) {
      model.table(kind).ids().forEach(id -> collect(model.table(kind).get(id).json(), names));
    }
    return names;
  }

  /** Those of them that are not {@linkplain #isKnown known}. */
  public static SortedSet<String> unknown(Model model) {
    SortedSet<String> names = present(model);
    names.removeIf(Extensions::isKnown);
    return names;
  }

  private static void collect(Json value, Set<String> names) {
    if (value instanceof Json.Array array) {
      array.items().forEach(item -> collect(item, names));
    } else if (value instanceof JsonObject object) {
      for (int i = 0; i < object.size(); i++) {
        if (object.key(i).equals("extensions") && object.value(i) instanceof JsonObject found) {
          names.addAll(found.keys());
        }
        if (!object.key(i).equals("extras")) {
          collect(object.value(i), names);
        }
      }
    }
  }

  /**
   * The root with its two lists brought up to date with {@code present}. A declared extension that
   * no object has is kept only if it is unknown, or is a claim that {@linkplain FileClaims holds}.
   */
  static JsonObject declare(JsonObject root, SortedSet<String> present, Model model) {
    SortedSet<String> used = declared(root, USED);
    SortedSet<String> required = declared(root, REQUIRED);
    used.addAll(required);
    used.removeIf(name -> !FileClaims.holds(name, model));
    used.addAll(present);
    required.retainAll(used);
    return withList(withList(root, USED, used), REQUIRED, required);
  }

  /** The root with this extension among those that a reader must know. */
  public static JsonObject require(JsonObject root, String name) {
    SortedSet<String> required = declared(root, REQUIRED);
    return required.add(name) ? withList(root, REQUIRED, required) : root;
  }

  /** The object without these extensions; itself, if it has none of them. */
  public static JsonObject without(JsonObject owner, String... names) {
    return Stream.of(names).anyMatch(owner.object("extensions")::has)
        ? owner.update("extensions", all -> all.without(names))
        : owner;
  }

  /** The root with one of its two lists set, or removed if empty. */
  public static JsonObject withList(JsonObject root, String list, SortedSet<String> names) {
    return root.with(list, names.isEmpty() ? null : Json.array(names.stream().map(Json::of)));
  }
}
