package dev.diorama.editor.export.godot;

import dev.diorama.assets.Progress;
import dev.diorama.assets.animation.NodeVisibility;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.interchange.UniqueNames;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.mesh.LodCache;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.ModelExtractor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.WorldTransformWalk;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Role;
import dev.diorama.editor.document.Variants;
import dev.diorama.editor.feature.gameplay.Collision;
import dev.diorama.editor.feature.lighting.Environment;
import dev.diorama.editor.feature.terrain.Ground;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Builds the tree of a Godot scene. An {@linkplain MultiMeshGrouping anchor} stays a node, and the
 * MultiMeshes and joined bodies of the plain meshes under it are its children.
 */
final class SceneTreeBuilder {

  /**
   * A node of the scene.
   *
   * @param offset from the space of the model's node to this one's. It is the identity except in an
   *     area, which must not be scaled, and so passes its scale on to its children
   */
  private record BuiltNode(SceneNode node, Matrix4x3dc toWorld, Matrix4x3dc offset) {}

  private final SceneSource source;
  private final Nodes nodes;
  private final ResourceFolder folder;
  private final Consumer<String> warnings;
  private final ImportedParts imported;
  private final SceneColliders colliders;
  private final World world;

  /** All nodes but those inside an instance of another scene. */
  private final BitSet described = new BitSet();

  /** The nodes that are instances of another scene: the user's own, or an imported part. */
  private final BitSet instanced = new BitSet();

  /** The nodes that get a node in the scene. */
  private final BitSet kept = new BitSet();

  private final Map<Integer, BuiltNode> written = new HashMap<>();

  SceneTreeBuilder(SceneSource source, ResourceFolder folder, Consumer<String> warnings) {
    this.source = source;
    this.folder = folder;
    this.warnings = warnings;
    nodes = source.model.nodes();
    imported = new ImportedParts(source.model, source::placedModel);
    colliders = new SceneColliders(folder);
    world = World.of(source.document);
    nodes.descend(source.model.roots(), this::classify);
  }

  private boolean classify(int node) {
    int parent = nodes.parent(node);
    if (parent >= 0 && instanced.get(parent) && source.isPart(node)) {
      return false;
    }
    described.set(node);
    instanced.set(node, imported.isRoot(node) || !source.userScene(node).isEmpty());
    kept.set(node, instanced.get(node) || source.isSignificant(node));
    return !imported.isRoot(node) || !source.userScene(node).isEmpty();
  }

  /** The scene's node for one of the model, if it has one. */
  @Nullable SceneNode nodeOf(int node) {
    return node >= 0 && written.containsKey(node) ? at(node).node() : null;
  }

  SceneNode build(LodCache lods, Progress progress) {
    String variant = Variants.chosen(source.document);
    Model visuals =
        ModelExtractor.used(
            GodotConverter.convertVisuals(
                staticMeshes(), variant, warnings, progress.part(0, 0.3)));
    MeshResources meshes = new MeshResources(visuals, folder, lods, progress.part(0.3, 0.6));
    MultiMeshGrouping grouping =
        MultiMeshGrouping.of(source, visuals.nodes(), described, (BitSet) kept.clone());
    kept.or(nodes.withAncestors(grouping.keptNodes()));

    SceneNode root = new SceneNode("", "Node3D");
    written.put(-1, new BuiltNode(root, new Matrix4x3d(), new Matrix4x3d()));
    Matrix4x3dc[] places = addNodes();
    SceneLights lights =
        new SceneLights(
            Environment.of(source.document),
            described.stream()
                .filter(node -> visuals.nodes().mesh(node) >= 0)
                .mapToObj(node ->
                    meshes.get(visuals.nodes().mesh(node)).bounds().transformed(places[node]))
                .reduce(Bounds.EMPTY, Bounds::union));
    BitSet inMultiMeshes =
        grouping.multiMeshes().values().stream()
            .flatMapToInt(members -> members.toIds().stream())
            .collect(BitSet::new, BitSet::set, BitSet::or);
    nodes.descend(
        source.model.roots(),
        node -> {
          if (kept.get(node)) {
            int mesh = inMultiMeshes.get(node) ? -1 : visuals.nodes().mesh(node);
            fill(node, mesh < 0 ? null : meshes.get(mesh), lights, variant);
          }
          return kept.get(node);
        });
    progress.reached(0.7);
    addMultiMeshes(grouping, meshes);
    addBodies(grouping, places, progress.part(0.8, 1));
    lights.addSun(root);
    return root;
  }

  /** Adds the kept nodes, still empty. Returns every node's transform to the world. */
  private Matrix4x3dc[] addNodes() {
    Matrix4x3dc[] places = new Matrix4x3dc[nodes.size()];
    Map<Integer, String> names = SiblingNames.of(source, kept);
    WorldTransformWalk.walk(
        nodes,
        source.model.roots(),
        (node, toWorld) -> {
          places[node] = new Matrix4x3d(toWorld);
          if (kept.get(node)) {
            addNode(node, Objects.requireNonNull(names.get(node)), places[node]);
          }
        });
    return places;
  }

  /** The model with only what this scene draws itself. */
  private Model staticMeshes() {
    ModelEditor out = source.model.edit();
    IntStream.range(0, nodes.size())
        .forEach(node -> {
          if (!described.get(node) || instanced.get(node)) {
            out.nodes().strip(node);
          } else {
            out.nodes().setRest(node, JsonObject.EMPTY);
          }
        });
    source.model.table(Kind.ANIMATION).ids().forEach(id -> out.set(Kind.ANIMATION, id, null));
    return ModelExtractor.used(out.build());
  }

  private void addMultiMeshes(MultiMeshGrouping grouping, MeshResources meshes) {
    Map<Integer, UniqueNames> names = new HashMap<>();
    grouping
        .multiMeshes()
        .forEach((key, members) -> {
          BuiltNode anchor = at(key.anchor());
          MeshResources.MeshFile mesh = meshes.get(key.mesh());
          String name = source.libraryName(members.get(0)).orElse(mesh.name()) + mesh.lookSuffix();
          MultiMeshCells.add(
              anchor.node(),
              names.computeIfAbsent(key.anchor(), _ -> new UniqueNames("")).take(name),
              mesh,
              members.toIds().stream().mapToObj(node -> toAnchor(node, key.anchor())).toList(),
              anchor.toWorld().getScale(new Vector3d()).length() / Math.sqrt(3),
              folder);
        });
  }

  private BuiltNode at(int node) {
    return Objects.requireNonNull(written.get(node));
  }

  private void addNode(int node, String name, Matrix4x3dc toWorld) {
    BuiltNode parent = at(nodes.parent(node));
    Vector3d size = toWorld.getScale(new Vector3d());
    boolean isArea =
        Role.VOLUME.isOf(nodes.rest(node)) && !instanced.get(node) && toWorld.determinant() != 0;
    Matrix4x3d offset =
        isArea
            ? new Matrix4x3d().scaling(size.x * Math.signum(toWorld.determinant()), size.y, size.z)
            : new Matrix4x3d();
    Matrix4x3d inverse = offset.invert(new Matrix4x3d());
    boolean isPlaced =
        !imported.isRoot(node)
            || !imported.holdsTransform(node)
            || !source.userScene(node).isEmpty();
    SceneNode own =
        parent
            .node()
            .add(
                name,
                isArea ? "Area3D" : Role.MARKER.isOf(nodes.rest(node)) ? "Marker3D" : "Node3D")
            .place(
                isPlaced
                    ? parent
                        .offset()
                        .mul(nodes.local(node, new Matrix4x3d()), new Matrix4x3d())
                        .mul(inverse)
                    : parent.offset());
    written.put(node, new BuiltNode(own, toWorld.mul(inverse, new Matrix4x3d()), offset));
  }

  /**
   * Gives a node its metadata, mesh, light, camera or instanced scene. All nodes must have been
   * added, so that the user's names win over those of the children that this adds.
   */
  private void fill(
      int node, MeshResources.@Nullable MeshFile mesh, SceneLights lights, String variant) {
    BuiltNode own = at(node);
    JsonObject json = nodes.rest(node);
    NodeMetadata.set(own.node(), json, this::nodeOf);
    if (!source.userScene(node).isEmpty()) {
      own.node().instantiate(new GodotValue.External("PackedScene", source.userScene(node)));
    } else if (imported.isRoot(node)) {
      own.node()
          .instantiate(imported.file(node, source.modelName(node), variant, folder, warnings));
      noteImportedLights(node, lights);
      return;
    }
    if (!NodeVisibility.isVisible(json)) {
      own.node().set("visible", GodotValue.FALSE);
    }
    if (instanced.get(node)) {
      return;
    }
    if (own.node().type.equals("Area3D")) {
      own.node()
          .add("shape", "CollisionShape3D")
          .set("shape", SceneColliders.box(own.offset().getScale(new Vector3d())));
    }
    if (mesh != null) {
      SceneNode shown = holder(own, "mesh", true).set("mesh", mesh.mesh());
      shown.type = "MeshInstance3D";
      mesh.setMaterialAndShadows(shown);
    }
    // Godot takes the scale from what is under a light or a camera.
    boolean isLeaf = nodes.children(node).isEmpty();
    if (Light.idIn(json) >= 0) {
      lights.makeLight(
          holder(own, "light", isLeaf),
          Light.of(source.model.field(Kind.LIGHT, Light.idIn(json))),
          source.row(node) < 0 || isVisible(node));
    }
    if (nodes.link(node, "camera") >= 0) {
      SceneLights.makeCamera(
          holder(own, "camera", isLeaf), source.model.camera(nodes.link(node, "camera")));
    }
    if (source.isTerrain(node) && Collision.in(json) != Collision.Fit.NONE) {
      colliders.addTerrain(own.node(), Ground.of(world, source.row(node), new EditContext()));
    }
  }

  private void noteImportedLights(int root, SceneLights lights) {
    nodes.descend(
        Ids.of(root),
        node -> {
          int light = Light.idIn(nodes.rest(node));
          if (light >= 0 && isVisible(node)) {
            lights.noteImported(Light.of(source.model.field(Kind.LIGHT, light)));
          }
          return true;
        });
  }

  private boolean isVisible(int node) {
    return IntStream.iterate(node, above -> above >= 0, nodes::parent)
        .allMatch(above -> NodeVisibility.isVisible(nodes.rest(above)));
  }

  /** A Godot node is only one thing, so what else the model's node is becomes a child. */
  private static SceneNode holder(BuiltNode own, String name, boolean mayBeItself) {
    return mayBeItself && own.node().type.equals("Node3D")
        ? own.node()
        : own.node().add(name, "").place(own.offset());
  }

  private Matrix4x3dc toAnchor(int node, int anchor) {
    Matrix4x3d place = nodes.local(node, new Matrix4x3d());
    for (int above = nodes.parent(node); above != anchor; above = nodes.parent(above)) {
      nodes.local(above, new Matrix4x3d()).mul(place, place);
    }
    return at(anchor).offset().mul(place, place);
  }

  private void addBodies(MultiMeshGrouping grouping, Matrix4x3dc[] places, Progress progress) {
    List<SolidNode> solids =
        new SolidFinder(source.model, progress)
            .solids().stream()
                .filter(solid ->
                    described.get(solid.node())
                        && !instanced.get(solid.node())
                        && !isGround(solid.node()))
                .toList();
    Map<Integer, List<SceneColliders.Member>> joined = new LinkedHashMap<>();
    long room =
        BodyGrouping.BUDGET
            - written.values().stream().filter(own -> own.node().type.equals("Area3D")).count();
    // Where Jolt's limit leaves no body for each, those with properties come first.
    for (SolidNode solid :
        solids.stream()
            .sorted(Comparator.comparing(each -> each.properties().isEmpty()))
            .toList()) {
      int node = solid.node();
      if (kept.get(node) && room-- > 0) {
        colliders.addBody(
            at(node).node(), solid, source.nameOf(node), places[node], at(node).offset());
      } else {
        int anchor = grouping.anchorOf(node);
        joined
            .computeIfAbsent(anchor, _ -> new ArrayList<>())
            .add(new SceneColliders.Member(solid, toAnchor(node, anchor)));
      }
    }
    joined.forEach((anchor, members) ->
        colliders.addJoined(at(anchor).node(), at(anchor).toWorld(), members, source::nameOf));
  }

  /** A terrain's chunks collide as its height map. */
  private boolean isGround(int node) {
    return nodes.parent(node) >= 0
        && source.isTerrain(nodes.parent(node))
        && source.row(node) >= 0
        && source.document.is(Flag.GENERATED, source.row(node));
  }
}
