package dev.diorama.assets.model;

import static dev.diorama.assets.model.Kind.*;

import dev.diorama.assets.json.JsonPath;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the extensions that Diorama only carries hold indices. Paths are those of {@link JsonPath},
 * and begin inside the extension's object; "!" alone marks that object. Drafts that are in use
 * differ, so an extension may be listed in several of its versions.
 */
final class ExtensionReferences {
  /** Paths inside one extension's object on one kind of holder. */
  static final class LinkGroup {
    final Object holder;
    final String extension;
    final List<References.IndexLink> links = new ArrayList<>();

    /** Whether the extension is the holder's own, and not that of something inside it. */
    final boolean isOnHolder;

    private final String prefix;

    private LinkGroup(Object holder, String place, String extension) {
      this.holder = holder;
      this.extension = extension;
      isOnHolder = place.isEmpty() && !extension.isEmpty();
      prefix = extension.isEmpty() ? "" : place + "extensions/" + extension;
    }

    /** The target is null for a JSON pointer. */
    private LinkGroup link(@Nullable Kind target, String... paths) {
      for (String path : paths) {
        links.add(
            new References.IndexLink(
                new JsonPath(
                    prefix.isEmpty() || path.startsWith("!") ? prefix + path : prefix + "/" + path),
                target,
                true));
      }
      return this;
    }
  }

  private final List<LinkGroup> groups = new ArrayList<>();

  private ExtensionReferences() {}

  static List<LinkGroup> all() {
    ExtensionReferences table = new ExtensionReferences();
    table.metadata();
    table.geometry();
    table.lights();
    table.audio();
    table.physics();
    table.vehicles();
    table.interactivity();
    table.onRoot("", "DIORAMA_baked_light", IMAGE, "!/images/*");
    table.onRoot("", "DIORAMA_environment", IMAGE, "!/sky/image");
    return List.copyOf(table.groups);
  }

  private LinkGroup add(LinkGroup group) {
    groups.add(group);
    return group;
  }

  private LinkGroup on(Object holder, String extension) {
    return add(new LinkGroup(holder, "", extension));
  }

  private LinkGroup onPrimitives(String extension) {
    return add(new LinkGroup(MESH, "primitives/*/", extension));
  }

  /** Paths inside the entries of an extension's own list. */
  private LinkGroup in(Kind list) {
    return on(list, "");
  }

  /** On the root's {@code place}, and on that of each file that was joined into it. */
  private void onRoot(String place, String extension, Kind target, String path) {
    for (String root : List.of("", References.JOINED_ROOTS + "/*/")) {
      add(new LinkGroup(ReferenceHolder.ROOT, root + place, extension)).link(target, path);
    }
  }

  private void metadata() {
    for (Kind packets : List.of(XMP_PACKET, ARCHIVED_XMP_PACKET)) {
      onRoot("asset/", packets.extension(), packets, "!/packet");
      for (Object holder : List.of(ReferenceHolder.SCENE, NODE, MESH, MATERIAL, IMAGE, ANIMATION)) {
        on(holder, packets.extension()).link(packets, "!/packet");
      }
    }
    onPrimitives("EXT_mesh_features")
        .link(TEXTURE, "featureIds/*/texture!/index")
        .link(PROPERTY_TABLE, "featureIds/*/propertyTable");
    on(NODE, "EXT_instance_features").link(PROPERTY_TABLE, "featureIds/*/propertyTable");
    onPrimitives("EXT_structural_metadata")
        .link(PROPERTY_TEXTURE, "propertyTextures/*")
        .link(PROPERTY_ATTRIBUTE, "propertyAttributes/*");
    on(NODE, "EXT_structural_metadata").link(PROPERTY_TABLE, "!/propertyTable");
    in(PROPERTY_TABLE).link(VIEW, "properties/*/values", "properties/*/*Offsets");
    in(PROPERTY_TEXTURE).link(TEXTURE, "properties/*!/index");
  }

  private void geometry() {
    on(NODE, "MSFT_lod").link(NODE, "!/ids/*");
    on(MATERIAL, "MSFT_lod").link(MATERIAL, "!/ids/*");
    on(MESH, "EXT_mesh_manifold")
        .link(
            ACCESSOR,
            "manifoldPrimitive/attributes/*",
            "manifoldPrimitive/indices",
            "mergeIndices",
            "mergeValues");
    onPrimitives("DIORAMA_lods").link(ACCESSOR, "!/levels/*/indices");
    onPrimitives("CESIUM_primitive_outline").link(ACCESSOR, "!/indices");
  }

  private void lights() {
    on(NODE, "EXT_lights_ies").link(IES_PROFILE, "!/light");
    on(NODE, "EXT_lights_area").link(AREA_LIGHT, "!/light");
    on(ReferenceHolder.SCENE, "EXT_lights_image_based").link(IMAGE_BASED_LIGHT, "!/light");
    in(IMAGE_BASED_LIGHT).link(IMAGE, "specularImages/*/*");
    onRoot("", "OMI_environment_sky", SKY, "sky");
    on(ReferenceHolder.SCENE, "OMI_environment_sky").link(SKY, "!/sky");
    in(SKY).link(TEXTURE, "panorama/cubemap/*", "panorama/equirectangular");
  }

  private void audio() {
    khronosAudio(AUDIO_EMITTER, AUDIO_SOURCE, AUDIO_CLIP);
    khronosAudio(DRAFT_AUDIO_EMITTER, DRAFT_AUDIO_SOURCE, DRAFT_AUDIO_CLIP);
    on(AUDIO_SOURCE, "OMI_audio_opus").link(AUDIO_CLIP, "!/audio");
    on(AUDIO_SOURCE, "OMI_audio_ogg_vorbis").link(AUDIO_CLIP, "!/audio");

    on(NODE, "OMI_audio_emitter").link(OMI_AUDIO_EMITTER, "!/audioEmitter");
    on(ReferenceHolder.SCENE, "OMI_audio_emitter").link(OMI_AUDIO_EMITTER, "!/audioEmitters/*");
    in(OMI_AUDIO_EMITTER).link(OMI_AUDIO_CLIP, "source");

    on(NODE, "MSFT_audio_emitter").link(MSFT_AUDIO_EMITTER, "!/emitters/*");
    on(ReferenceHolder.SCENE, "MSFT_audio_emitter").link(MSFT_AUDIO_EMITTER, "!/emitters/*");
    on(ANIMATION, "MSFT_audio_emitter").link(MSFT_AUDIO_EMITTER, "events/*!/emitter");
    in(MSFT_AUDIO_EMITTER).link(MSFT_AUDIO_CLIP, "clips/*!/clip");
  }

  private void khronosAudio(Kind emitters, Kind sources, Kind clips) {
    on(NODE, emitters.extension()).link(emitters, "!/emitter", "!/emitters/*");
    on(ReferenceHolder.SCENE, emitters.extension()).link(emitters, "!/emitters/*");
    in(emitters).link(sources, "sources/*");
    in(sources).link(clips, "audio");
  }

  private void physics() {
    for (String volume : List.of("collider", "trigger")) {
      on(NODE, "KHR_physics_rigid_bodies")
          .link(IMPLICIT_SHAPE, volume + "!/geometry/shape")
          .link(NODE, volume + "!/geometry/node", volume + "!/nodes/*")
          .link(MESH, volume + "!/geometry/mesh")
          .link(COLLISION_SHAPE, volume + "!/shape")
          .link(PHYSICS_MATERIAL, volume + "/physicsMaterial")
          .link(COLLISION_FILTER, volume + "/collisionFilter");
      on(NODE, "OMI_physics_body")
          .link(OMI_SHAPE, volume + "!/shape")
          .link(NODE, volume + "!/nodes/*")
          .link(OMI_PHYSICS_MATERIAL, volume + "/physicsMaterial")
          .link(OMI_COLLISION_FILTER, volume + "/collisionFilter");
      on(NODE, "MSFT_rigid_bodies")
          .link(MSFT_COLLIDER, volume, volume + "!/collider")
          .link(MSFT_PHYSICS_MATERIAL, volume + "/physicsMaterial")
          .link(MSFT_COLLISION_FILTER, volume + "/collisionFilter");
    }
    on(NODE, "KHR_physics_rigid_bodies")
        .link(NODE, "joint!/connectedNode")
        .link(PHYSICS_JOINT, "joint!/joint");
    on(NODE, "MSFT_rigid_bodies")
        .link(NODE, "joint!/connectedNode")
        .link(MSFT_JOINT_LIMITS, "joint!/jointLimits")
        .link(MSFT_PHYSICS_MATERIAL, "physicsMaterial");
    on(NODE, "OMI_physics_joint")
        .link(NODE, "!/nodeA", "!/nodeB", "!/connectedNode")
        .link(OMI_JOINT_CONSTRAINT, "!/constraints/*")
        .link(OMI_JOINT, "!/joint");
    on(NODE, "OMI_physics_body")
        .link(NODE, "joint!/connectedNode")
        .link(OMI_BODY_JOINT, "joint!/joint");
    on(NODE, "OMI_physics_shape").link(OMI_SHAPE, "!/shape");
    on(NODE, "OMI_physics_gravity").link(OMI_SHAPE, "!/shaped/shape");
    on(NODE, "OMI_collider").link(OMI_COLLIDER, "!/collider");
    for (Kind shapes : List.of(COLLISION_SHAPE, OMI_SHAPE, OMI_COLLIDER, MSFT_COLLIDER)) {
      in(shapes).link(MESH, "mesh", "mesh/mesh", "convex/mesh", "trimesh/mesh");
    }
  }

  private void vehicles() {
    on(NODE, "OMI_vehicle_body").link(NODE, "pilotSeat");
    on(NODE, "OMI_vehicle_wheel").link(OMI_WHEEL, "!/wheel");
    on(NODE, "OMI_vehicle_thruster").link(OMI_THRUSTER, "!/thruster");
    on(NODE, "OMI_vehicle_hover_thruster").link(OMI_HOVER_THRUSTER, "!/hoverThruster");
    in(OMI_WHEEL).link(OMI_PHYSICS_MATERIAL, "physicsMaterial");
  }

  /** Only the indices that a graph spells out. It can also compute some as it runs. */
  private void interactivity() {
    onRoot("", "KHR_interactivity", BEHAVIOR_GRAPH, "graph");
    in(BEHAVIOR_GRAPH)
        .link(
            null,
            "nodes/*/configuration/pointer/value/*",
            "nodes/*/values/*/value/*",
            "variables/*/value/*",
            "events/*/values/*/value/*")
        .link(NODE, "nodes/*/configuration/nodeIndex/value/*", "nodes/*/values/nodeIndex/value/*")
        .link(ANIMATION, "nodes/*/values/animation/value/*");
  }
}
