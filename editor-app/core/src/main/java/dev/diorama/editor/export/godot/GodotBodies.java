package dev.diorama.editor.export.godot;

import dev.diorama.assets.Progress;
import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.interchange.UniqueNames;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.spatial.World;
import java.util.List;
import java.util.Map;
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
  private final SolidFinder found;

  GodotBodies(Model model, Progress progress) {
    nodes = model.nodes();
    found = new SolidFinder(model, progress);
    world = found.world();
  }

  /**
   * Removes the nodes' collision settings, which the bodies replace. Godot would otherwise import
   * the meshes that those name, for nothing.
   */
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

  /** Adds the bodies to a later version of the model, in which the nodes have the same ids. */
  Model addTo(Model model, Consumer<String> warnings, Progress progress) {
    if (found.solids().isEmpty() && found.volumes().isEmpty()) {
      return model;
    }
    ModelEditor result = model.edit();
    PhysicsShapes shapes = new PhysicsShapes(result);
    Map<Integer, IntList> children = new TreeMap<>();
    List<BodyGrouping.Group> groups =
        BodyGrouping.of(found.solids(), found.volumes().size(), world, warnings);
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
    found.volumes().stream()
        .filter(volume -> !found.isFlat(volume))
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
    Matrix4x3d toWorld = new Matrix4x3d();
    Matrix4x3d toBody = new Matrix4x3d();
    for (SolidNode member : members) {
      world.matrix(member.node(), toWorld);
      PhysicsShapes.Placed shape = shapes.place(member.shape(), toWorld);
      children.add(
          add(
              editor,
              nodes.name(member.node()) + "_shape",
              worldToBody.mul(toWorld, toBody).mul(shape.local()),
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
