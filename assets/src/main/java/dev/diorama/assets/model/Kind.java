package dev.diorama.assets.model;

import dev.diorama.assets.json.JsonCursor;
import java.util.List;

/**
 * The lists of a glTF file that others refer to by index: those of the core, and those of the
 * extensions in {@link ExtensionReferences}.
 */
public enum Kind {
  XMP_PACKET("KHR_xmp_json_ld", "packets"),
  ARCHIVED_XMP_PACKET("KHR_xmp", "packets"),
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
  /** Nodes are kept in columns, not in a table. */
  NODE("nodes"),
  SKIN("skins"),
  ANIMATION("animations"),

  IES_PROFILE("EXT_lights_ies", "lights"),
  IMAGE_BASED_LIGHT("EXT_lights_image_based", "lights"),
  AREA_LIGHT("EXT_lights_area", "lights"),
  SKY("OMI_environment_sky", "skies"),

  AUDIO_CLIP("KHR_audio_emitter", "audio"),
  AUDIO_SOURCE("KHR_audio_emitter", "sources"),
  AUDIO_EMITTER("KHR_audio_emitter", "emitters"),
  DRAFT_AUDIO_CLIP("KHR_audio", "audio"),
  DRAFT_AUDIO_SOURCE("KHR_audio", "sources"),
  DRAFT_AUDIO_EMITTER("KHR_audio", "emitters"),
  OMI_AUDIO_CLIP("OMI_audio_emitter", "audioSources"),
  OMI_AUDIO_EMITTER("OMI_audio_emitter", "audioEmitters"),
  MSFT_AUDIO_CLIP("MSFT_audio_emitter", "clips"),
  MSFT_AUDIO_EMITTER("MSFT_audio_emitter", "emitters"),

  IMPLICIT_SHAPE("KHR_implicit_shapes", "shapes"),
  COLLISION_SHAPE("KHR_collision_shapes", "shapes"),
  PHYSICS_MATERIAL("KHR_physics_rigid_bodies", "physicsMaterials"),
  COLLISION_FILTER("KHR_physics_rigid_bodies", "collisionFilters"),
  PHYSICS_JOINT("KHR_physics_rigid_bodies", "physicsJoints"),
  OMI_SHAPE("OMI_physics_shape", "shapes"),
  OMI_COLLIDER("OMI_collider", "colliders"),
  OMI_PHYSICS_MATERIAL("OMI_physics_body", "physicsMaterials"),
  OMI_COLLISION_FILTER("OMI_physics_body", "collisionFilters"),
  OMI_BODY_JOINT("OMI_physics_body", "physicsJoints"),
  OMI_JOINT("OMI_physics_joint", "physicsJoints"),
  OMI_JOINT_CONSTRAINT("OMI_physics_joint", "constraints"),
  OMI_WHEEL("OMI_vehicle_wheel", "wheels"),
  OMI_THRUSTER("OMI_vehicle_thruster", "thrusters"),
  OMI_HOVER_THRUSTER("OMI_vehicle_hover_thruster", "hoverThrusters"),
  MSFT_COLLIDER("MSFT_collision_primitives", "colliders"),
  MSFT_PHYSICS_MATERIAL("MSFT_rigid_bodies", "physicsMaterials"),
  MSFT_COLLISION_FILTER("MSFT_rigid_bodies", "collisionFilters"),
  MSFT_JOINT_LIMITS("MSFT_rigid_bodies", "physicsJointLimits"),

  PROPERTY_TABLE("EXT_structural_metadata", "propertyTables"),
  PROPERTY_TEXTURE("EXT_structural_metadata", "propertyTextures"),
  PROPERTY_ATTRIBUTE("EXT_structural_metadata", "propertyAttributes"),
  BEHAVIOR_GRAPH("KHR_interactivity", "graphs");

  /** The kinds that are kept in tables. */
  public static final List<Kind> TABLES =
      List.of(values()).stream().filter(kind -> kind != NODE).toList();

  /** The kinds whose entries stand for a file, and hold its {@linkplain Entry#bytes bytes}. */
  public static final List<Kind> FILES =
      List.of(IMAGE, IES_PROFILE, AUDIO_CLIP, DRAFT_AUDIO_CLIP, OMI_AUDIO_CLIP, MSFT_AUDIO_CLIP);

  private final String path;
  private final String plural;
  private final String extension;

  Kind(String path) {
    this.path = path;
    plural = path.substring(path.lastIndexOf('/') + 1);
    extension = "";
  }

  Kind(String extension, String list) {
    path = "extensions/" + extension + "/" + list;
    plural = extension + "." + list;
    this.extension = extension;
  }

  /** Where the list lies in a glTF file, with slashes between the members' names. */
  public String path() {
    return path;
  }

  /** The list's name, which no other kind has. */
  public String plural() {
    return plural;
  }

  /** Whether Diorama only carries these entries from file to file, and reads none of them. */
  public boolean isCarried() {
    return !extension.isEmpty();
  }

  /** The extension of a {@linkplain #isCarried carried} kind. */
  String extension() {
    return extension;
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
