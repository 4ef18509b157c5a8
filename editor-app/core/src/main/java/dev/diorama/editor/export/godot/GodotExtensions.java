package dev.diorama.editor.export.godot;

import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.json.JsonObject;
import java.util.Set;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** Keeps a file's lists of extensions to what Godot accepts. */
final class GodotExtensions {
  /** Godot refuses a file that requires any other. Unknown ones stay in use, for its add-ons. */
  private static final Set<String> SUPPORTED =
      Set.of(
          "EXT_texture_webp",
          "GODOT_single_root",
          "KHR_animation_pointer",
          "KHR_lights_punctual",
          "KHR_materials_emissive_strength",
          "KHR_materials_unlit",
          "KHR_node_visibility",
          "KHR_texture_transform",
          "OMI_physics_body",
          "OMI_physics_shape");

  private GodotExtensions() {}

  static JsonObject declare(JsonObject root) {
    SortedSet<String> required = Extensions.declared(root, Extensions.REQUIRED);
    required.retainAll(SUPPORTED);
    return Extensions.withList(root, Extensions.REQUIRED, required);
  }

  /** Whether it is an extension of materials that Godot does not read. */
  static boolean isUnreadMaterialExtension(String name) {
    return name.startsWith("KHR_materials_") && !SUPPORTED.contains(name);
  }

  static JsonObject withoutUnreadMaterialExtensions(JsonObject owner) {
    return owner.update(
        "extensions",
        all ->
            all.without(
                all.keys().stream()
                    .filter(GodotExtensions::isUnreadMaterialExtension)
                    .toArray(String[]::new)));
  }

  static JsonObject with(JsonObject owner, String name, @Nullable JsonObject extension) {
    return owner.update("extensions", all -> all.with(name, extension));
  }
}
