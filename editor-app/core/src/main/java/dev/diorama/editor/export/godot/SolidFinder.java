package dev.diorama.editor.export.godot;

import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.animation.ChannelTarget;
import dev.diorama.assets.animation.Skin;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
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
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;

/** Finds a flattened model's solid nodes and volumes, and builds their collision shapes. */
final class SolidFinder {
  private final Nodes nodes;
  private final World world;
  private final List<SolidNode> solids = new ArrayList<>();
  private final IntList volumes = new IntList();
  private final Map<Integer, Skin> skins = new HashMap<>();

  SolidFinder(Model model, Progress progress) {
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
      // The editor has warned of it, and draws the mesh without its skin.
      return same;
    }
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

  /** Whether a scale of zero has collapsed the node. */
  boolean isFlat(int node) {
    return world.matrix(node, new Matrix4x3d()).determinant() == 0;
  }

  List<SolidNode> solids() {
    return solids;
  }

  Ids volumes() {
    return volumes.toIds();
  }

  /** The nodes' places. It is empty if there are no solids and no volumes. */
  World world() {
    return world;
  }
}
