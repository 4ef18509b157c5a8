package dev.diorama.editor.export.godot;

import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.animation.ChannelTarget;
import dev.diorama.assets.animation.Skin;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.interchange.UniqueNames;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.document.Role;
import dev.diorama.editor.feature.gameplay.Collision;
import dev.diorama.editor.feature.gameplay.CollisionBody;
import dev.diorama.editor.feature.gameplay.Collisions;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;

/**
 * Writes collision as {@code OMI_physics_body} nodes, of which Godot makes static bodies, and
 * volumes as areas. It reads the model before the meshes are converted, and writes after they are
 * pruned.
 */
final class GodotBodies {
  private final Nodes nodes;
  private final World world;
  private final List<SolidNode> solids = new ArrayList<>();
  private final IntList volumes = new IntList();
  private final Map<Integer, Skin> skins = new HashMap<>();

  GodotBodies(Model model, Progress progress) {
    nodes = model.nodes();
    Document document = Document.of(model);
    Collisions collisions = new Collisions(document);
    nodes
        .rests()
        .forEachRow(node -> {
          if (Role.VOLUME.isOf(nodes.rest(node))) {
            volumes.add(node);
          }
        });
    boolean used = collisions.areUsed();
    world = used || !volumes.isEmpty() ? World.of(Document.of(withoutSkins(model))) : World.EMPTY;
    if (used) {
      findSolids(model, collisions, progress);
    }
  }

  /** A world would build each skin's whole skeleton, and only its first joint is needed. */
  private static Model withoutSkins(Model model) {
    ModelEditor result = model.edit();
    model.table(Kind.SKIN).ids().forEach(skin -> result.set(Kind.SKIN, skin, null));
    return result.build();
  }

  /** Where a node's mesh lies in the node's own space. A skinned one goes with its first joint. */
  private Matrix4x3dc meshPlace(Model model, int node) {
    Matrix4x3d same = new Matrix4x3d();
    int id = nodes.link(node, "skin");
    if (id < 0 || model.field(Kind.SKIN, id).get("joints").elements().isEmpty()) {
      return same;
    }
    try {
      Skin skin =
          skins.computeIfAbsent(id, _ -> Skin.of(model.field(Kind.SKIN, id), model::accessor));
      Matrix4x3d place =
          world
              .matrix(node, new Matrix4x3d())
              .invert()
              .mul(world.matrix(skin.joints().get(0), new Matrix4x3d()))
              .mul(skin.inverseBinds().getFirst());
      // Copies of a model share their shape only if rounding does not tell them apart.
      return !place.isFinite() || place.equals(same, 1e-4) ? same : place;
    } catch (Refusal _) {
      // The editor has warned of it, and draws the mesh unbent.
      return same;
    }
  }

  /** The bodies will say it, and the mesh that a setting names would be imported for nothing. */
  static Model withoutSettings(Model model) {
    ModelEditor result = model.edit();
    IdentityMemo<JsonObject, JsonObject> without =
        new IdentityMemo<>(json -> ExtrasValue.COLLISION.set(json, null));
    model
        .nodes()
        .rests()
        .forEachRow(node -> result.nodes().setRest(node, without.apply(model.nodes().rest(node))));
    return result.build();
  }

  private void findSolids(Model model, Collisions collisions, Progress progress) {
    BitSet animated = new BitSet();
    model
        .table(Kind.ANIMATION)
        .ids()
        .mapToObj(id -> model.field(Kind.ANIMATION, id).get("channels").elements())
        .flatMap(List::stream)
        .flatMap(channel -> ChannelTarget.of(channel).stream())
        .filter(ChannelTarget::isTransform)
        .forEach(target -> animated.set(target.node()));
    // What a node inherits from its ancestors.
    record Inherited(Collision collision, int animatedNode, JsonObject properties) {}
    Inherited nothing = new Inherited(Collision.Fit.NONE, -1, JsonObject.EMPTY);
    Column.Editor<Inherited> inherited = Column.<Inherited>empty().edit();
    CollisionMeshes meshes = new CollisionMeshes();
    nodes.descend(
        model.roots(),
        node -> {
          JsonObject rest = nodes.rest(node);
          if (GodotNames.isRigidBody(nodes, node) || PhysicsShapes.isDynamic(rest)) {
            // It would collide with a static body inside it, and fly off.
            return false;
          }
          Inherited above = Objects.requireNonNullElse(inherited.get(nodes.parent(node)), nothing);
          Inherited own =
              new Inherited(
                  Objects.requireNonNullElse(collisions.own(node), above.collision()),
                  animated.get(node) ? node : above.animatedNode(),
                  ExtrasValue.properties(rest).isEmpty()
                      ? above.properties()
                      : rest.object("extras").without("diorama"));
          if (!nodes.children(node).isEmpty()) {
            inherited.set(node, own);
          }
          CollisionBody body =
              collisions.body(node, own.collision(), part -> meshPlace(model, part));
          if (!body.pieces().isEmpty()) {
            solids.add(
                new SolidNode(node, meshes.request(body), own.animatedNode(), own.properties()));
          }
          return true;
        });
    meshes.build(model, progress);
    solids.removeIf(solid ->
        solid.shape().mesh().isEmpty() || (solid.animatedNode() < 0 && isFlat(solid.node())));
  }

  private boolean isFlat(int node) {
    return world.matrix(node, new Matrix4x3d()).determinant() == 0;
  }

  List<SolidNode> solids() {
    return solids;
  }

  /** Adds the bodies to a later version of the model, in which the nodes have the same ids. */
  Model addTo(Model model, Consumer<String> cautions, Progress progress) {
    if (solids.isEmpty() && volumes.isEmpty()) {
      return model;
    }
    ModelEditor result = model.edit();
    PhysicsShapes shapes = new PhysicsShapes(result);
    Map<Integer, IntList> children = new TreeMap<>();
    List<BodyGrouping.Group> groups = BodyGrouping.of(solids, volumes.size(), world, cautions);
    // A file that says that it has one root keeps it so.

    int top =
        Extensions.declared(model.root(), Extensions.USED).contains("GODOT_single_root")
                && model.roots().size() == 1
            ? model.roots().get(0)
            : -1;
    UniqueNames names = new UniqueNames("");
    for (int i = 0; i < groups.size(); i++) {
      progress.reached(i / (double) groups.size());
      BodyGrouping.Group group = groups.get(i);
      int parent = group.parent() < 0 ? top : group.parent();
      int body =
          group.joined()
              ? addJoined(
                  group.members(), parent, names.take("joined_body"), shapes, result.nodes())
              : addOwn(group.members().getFirst(), shapes, result.nodes());
      children.computeIfAbsent(parent, _ -> new IntList()).add(body);
    }
    volumes.toIds().stream()
        .filter(volume -> !isFlat(volume))
        .forEach(volume ->
            children
                .computeIfAbsent(volume, _ -> new IntList())
                .add(addArea(volume, shapes, result.nodes())));
    children.forEach((parent, added) -> {
      int[] ids = added.toIds().stream().toArray();
      if (parent >= 0) {
        result.nodes().setChildren(parent, result.nodes().children(parent).plus(ids));
      } else {
        result.scenes().replaceAll(scene -> scene.withRoots(scene.roots().plus(ids)));
      }
    });

    return result.build();
  }

  private int addOwn(SolidNode solid, PhysicsShapes shapes, NodesEditor editor) {
    PhysicsShapes.Placed shape =
        shapes.place(solid.shape(), world.matrix(solid.node(), new Matrix4x3d()));
    return add(
        editor, nodes.name(solid.node()) + "_body", shape.local(), PhysicsShapes.body(shape.id()));
  }

  private int addArea(int volume, PhysicsShapes shapes, NodesEditor editor) {
    PhysicsShapes.Placed shape =
        shapes.place(CollisionMeshes.VOLUME, world.matrix(volume, new Matrix4x3d()));
    return add(
        editor, nodes.name(volume) + "_area", shape.local(), PhysicsShapes.trigger(shape.id()));
  }

  /**
   * One body with a shape for each member. It lies at the first, so that their offsets are small.
   */
  private int addJoined(
      List<SolidNode> members, int parent, String name, PhysicsShapes shapes, NodesEditor editor) {
    Matrix4x3d parentToWorld = world.matrix(parent, new Matrix4x3d());
    Vector3d origin =
        parentToWorld
            .invert(new Matrix4x3d())
            .transformPosition(world.origin(members.getFirst().node(), new Vector3d()));
    Matrix4x3d local =
        new Matrix4x3d().translation(origin).mul(PhysicsShapes.uniformSpace(parentToWorld));
    Matrix4x3d worldToBody = parentToWorld.mul(local).invert();
    IntList children = new IntList();
    for (SolidNode member : members) {
      Matrix4x3d toWorld = world.matrix(member.node(), new Matrix4x3d());
      PhysicsShapes.Placed shape = shapes.place(member.shape(), toWorld);
      children.add(
          add(
              editor,
              nodes.name(member.node()) + "_shape",
              worldToBody.mul(toWorld, new Matrix4x3d()).mul(shape.local()),
              shapes.collider(shape.id())));
    }
    int body = add(editor, name, local, PhysicsShapes.STATIC_BODY);
    editor.setChildren(body, children.toIds());
    return body;
  }

  private static int add(NodesEditor editor, String name, Matrix4x3dc local, JsonObject json) {
    int node = editor.add();
    editor.setName(node, name);
    editor.setLocal(node, local.isFinite() ? local : new Matrix4x3d(), Float.POSITIVE_INFINITY);
    editor.setRest(node, json);
    return node;
  }
}
