package dev.diorama.editor.export;

import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.ExtrasValue;
import dev.diorama.editor.feature.gameplay.Collision;
import dev.diorama.editor.feature.gameplay.Collision.Fit;
import dev.diorama.editor.feature.gameplay.CollisionMesh;
import dev.diorama.editor.feature.gameplay.Collisions;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.joml.Matrix4x3d;

/**
 * Makes collision readable without the library. In a file, a node that does not say goes by its
 * parent, whatever that is, and another model's shape is a mesh that no node draws.
 */
final class CollisionBaking {
  private final Document document;
  private final Collisions collisions;
  private final ModelEditor model;
  private final Map<Collision, IdentityMemo<JsonObject, JsonObject>> writers = new HashMap<>();

  private CollisionBaking(Document document, ModelEditor model) {
    this.document = document;
    this.collisions = new Collisions(document);
    this.model = model;
  }

  static void apply(Document document, BitSet exported, ModelEditor model) {
    CollisionBaking baking = new CollisionBaking(document, model);
    if (baking.collisions.areUsed()) {
      Nodes nodes = model.nodes().build();
      exported.stream()
          .filter(node -> node < document.nodes().size() && document.isLive(node))
          .forEach(node -> baking.bake(node, nodes.rest(node)));
    }
  }

  private void bake(int node, JsonObject json) {
    Collision meant = collisions.setting(node);
    if (meant == null || !ExtrasValue.canHoldOurs(json)) {
      return;
    }
    // These two reach each mesh below on its own, so a node that agrees with its parent stays bare,
    // and can be instanced.
    boolean isImplied =
        (meant == Fit.NONE || meant == Fit.MESH)
            && meant.equals(collisions.of(document.nodes().parent(node)));
    boolean unsaid = ExtrasValue.COLLISION.in(json) == null && !isImplied;
    if (unsaid || meant instanceof Collision.OfModel) {
      model
          .nodes()
          .setRest(node, writers.computeIfAbsent(meant, _ -> writer(node, meant)).apply(json));
    }
  }

  private IdentityMemo<JsonObject, JsonObject> writer(int node, Collision meant) {
    Collision said = meant instanceof Collision.OfModel other ? asMesh(node, other) : meant;
    return new IdentityMemo<>(json -> ExtrasValue.COLLISION.set(json, said.json()));
  }

  private Collision asMesh(int node, Collision.OfModel other) {
    CollisionMesh shell =
        collisions.body(node, other, _ -> new Matrix4x3d()).shell(document.model());
    return shell.isEmpty()
        ? Fit.NONE
        : new Collision.OfMesh(shell.addTo(model, document.library().require(other.id()).name()));
  }
}
