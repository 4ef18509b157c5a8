package dev.diorama.editor.export.godot;

import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.animation.ChannelTarget;
import dev.diorama.assets.animation.Skin;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.column.TextColumn;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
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
import java.util.Optional;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.jspecify.annotations.Nullable;

/** Finds a flattened model's solid nodes and volumes, and builds their collision shapes. */
final class SolidFinder {
  /** What a node's JSON says. It is read once for all the nodes that share it. */
  private record NodeSettings(
      @Nullable Collision collision, JsonObject properties, boolean dynamic) {
    static NodeSettings of(JsonObject rest) {
      return new NodeSettings(
          Collision.in(rest),
          ExtrasValue.properties(rest).isEmpty()
              ? JsonObject.EMPTY
              : rest.object(ExtrasValue.EXTRAS).without(ExtrasValue.OURS),
          PhysicsShapes.isDynamic(rest));
    }
  }

  /** All that decides the shape of a mesh that has no children and no skin. */
  private record LeafShape(int mesh, Collision collision, boolean isInherited) {}

  private final Nodes nodes;
  private final World world;
  private final List<SolidNode> solids = new ArrayList<>();
  private final IntList volumes = new IntList();
  private final Map<Integer, Skin> skins = new HashMap<>();

  private final CollisionMeshes meshes = new CollisionMeshes();
  private final Map<LeafShape, Optional<CollisionMeshes.Request>> leafShapes = new HashMap<>();
  private final Matrix4x3d scratch = new Matrix4x3d();

  SolidFinder(Model model, Progress progress) {
    nodes = model.nodes();
    Collisions collisions = new Collisions(Document.of(model));
    nodes
        .rests()
        .forEachRow(node -> {
          if (Role.VOLUME.isOf(nodes.rest(node))) {
            volumes.add(node);
          }
        });
    boolean used = collisions.areUsed();
    world = used || !volumes.isEmpty() ? World.of(Document.of(onlyTransforms(model))) : World.EMPTY;
    if (used) {
      findSolids(model, collisions, progress);
    }
  }

  /** A world would also build skeletons, measure meshes and read emitters, and none is needed. */
  private static Model onlyTransforms(Model model) {
    Nodes all = model.nodes();
    Nodes bare =
        new Nodes(
            all.size(),
            all.parents(),
            all.childLists(),
            TextColumn.EMPTY,
            all.translations(),
            all.rotations(),
            all.scales(),
            all.bases(),
            IntColumn.NONE,
            Column.empty());
    return new Model(bare, model.scenes(), model.scene(), Map.of(), JsonObject.EMPTY);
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
    IdentityMemo<JsonObject, NodeSettings> settings = new IdentityMemo<>(NodeSettings::of);
    nodes.descend(
        model.roots(),
        node -> {
          NodeSettings own = settings.apply(nodes.rest(node));
          if (own.dynamic() || GodotNames.isRigidBody(nodes, node)) {
            // It would collide with a static body inside it, and fly off.
            return false;
          }
          Inherited above = Objects.requireNonNullElse(inherited.get(nodes.parent(node)), nothing);
          Collision collision = Objects.requireNonNullElse(own.collision(), above.collision());
          int animatedNode = animated.get(node) ? node : above.animatedNode();
          JsonObject properties =
              own.properties().isEmpty() ? above.properties() : own.properties();
          boolean isLeaf = nodes.children(node).isEmpty();
          if (!isLeaf) {
            inherited.set(node, new Inherited(collision, animatedNode, properties));
          }
          Optional<CollisionMeshes.Request> shape =
              isLeaf && nodes.mesh(node) >= 0 && !nodes.rest(node).has("skin")
                  ? leafShapes.computeIfAbsent(
                      new LeafShape(nodes.mesh(node), collision, own.collision() == null),
                      _ -> requestShape(model, collisions, node, collision))
                  : requestShape(model, collisions, node, collision);
          if (shape.isPresent()) {
            solids.add(new SolidNode(node, shape.get(), animatedNode, properties));
          }
          return true;
        });
    meshes.build(model, progress);
    solids.removeIf(solid ->
        solid.shape().mesh().isEmpty() || (solid.animatedNode() < 0 && isFlat(solid.node())));
  }

  private Optional<CollisionMeshes.Request> requestShape(
      Model model, Collisions collisions, int node, Collision collision) {
    CollisionBody body = collisions.body(node, collision, part -> meshPlace(model, part));
    return body.pieces().isEmpty() ? Optional.empty() : Optional.of(meshes.request(body));
  }

  /** Whether a scale of zero has collapsed the node. */
  boolean isFlat(int node) {
    return world.matrix(node, scratch).determinant() == 0;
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
