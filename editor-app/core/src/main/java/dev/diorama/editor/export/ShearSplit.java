package dev.diorama.editor.export;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.spatial.JacobiSvd;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.joml.Matrix3d;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * Removes shear by singular value decomposition. A glTF node cannot be sheared, but any matrix is a
 * rotation, a scale and another rotation. So a sheared node keeps the first rotation, and gets a
 * new parent that does the rest.
 */
final class ShearSplit {

  private ShearSplit() {}

  /** Adds the new parents to {@code exported}. */
  static void apply(Document document, BitSet exported, ModelEditor model) {
    Nodes nodes = document.nodes();
    NodesEditor editor = model.nodes();
    Map<Integer, Integer> parents = new HashMap<>();
    nodes
        .bases()
        .forEachRow(node -> {
          if (exported.get(node) && document.is(Flag.RESHAPED, node)) {
            parents.put(node, split(document, node, editor));
          }
        });
    if (parents.isEmpty()) {
      return;
    }
    parents.keySet().stream()
        .map(nodes::parent)
        .filter(parent -> parent >= 0)
        .distinct()
        .forEach(parent -> editor.setChildren(parent, replaced(nodes.children(parent), parents)));
    model.scenes().replaceAll(scene -> scene.withRoots(replaced(scene.roots(), parents)));
    parents.forEach((node, newParent) -> {
      editor.setChildren(newParent, Ids.of(node));
      exported.set(newParent);
    });
  }

  private static Ids replaced(Ids nodes, Map<Integer, Integer> parents) {
    return Ids.of(nodes.stream().map(node -> parents.getOrDefault(node, node)));
  }

  private static int split(Document document, int node, NodesEditor editor) {
    Nodes nodes = document.nodes();
    Matrix4x3d local = nodes.local(node, new Matrix4x3d());
    Matrix3d columns = new Matrix3d(Objects.requireNonNull(nodes.bases().get(node)));
    Quaterniond rotation = JacobiSvd.orthogonalize(columns);
    int newParent = editor.add();
    editor.setName(newParent, (document.isDeleted(node) ? "" : nodes.name(node)) + "_shear");
    editor.setLocal(newParent, local.rotate(new Quaterniond(rotation)), Float.POSITIVE_INFINITY);
    editor.setTranslation(node, new Vector3d());
    editor.setRotation(node, new Quaterniond(rotation.conjugate()));
    editor.setScale(node, new Vector3d(1));
    return newParent;
  }
}
