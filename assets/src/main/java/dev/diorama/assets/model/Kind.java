package dev.diorama.assets.model;

import dev.diorama.assets.json.JsonCursor;
import java.util.List;

/** The lists of a glTF file that others refer to by index. Each refers only to earlier ones. */
public enum Kind {
  VIEW("bufferViews"),
  ACCESSOR("accessors"),
  IMAGE("images"),
  SAMPLER("samplers"),
  TEXTURE("textures"),
  MATERIAL("materials"),
  VARIANT("extensions/KHR_materials_variants/variants"),
  MESH("meshes"),
  CAMERA("cameras"),
  LIGHT("extensions/KHR_lights_punctual/lights"),
  /** Nodes and skins refer to each other. Nodes are kept in columns, not in a table. */
  NODE("nodes"),
  SKIN("skins"),
  ANIMATION("animations");

  /** The kinds that are kept in tables. */
  public static final List<Kind> TABLES =
      List.of(values()).stream().filter(kind -> kind != NODE).toList();

  private final String path;

  Kind(String path) {
    this.path = path;
  }

  /** Where the list lies in a glTF file, with slashes between the members' names. */
  public String path() {
    return path;
  }

  /** The list's own name. */
  public String plural() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** The list in a file's root object. */
  public JsonCursor in(JsonCursor root) {
    JsonCursor list = root;
    for (String member : path.split("/", -1)) {
      list = list.get(member);
    }
    return list;
  }
}
