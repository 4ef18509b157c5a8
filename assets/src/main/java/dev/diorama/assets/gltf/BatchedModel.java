package dev.diorama.assets.gltf;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.Numbering;
import dev.diorama.assets.model.Scene;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Builds a batched model: some nodes are removed, and their batches are added in their place. See
 * {@link BatchableNodes}.
 */
public final class BatchedModel {
  private final Numbering numbering;
  private final ModelEditor out;
  private final Map<Integer, IntList> added = new TreeMap<>();

  BatchedModel(Model model, BitSet kept, BitSet emptied) {
    numbering = new Numbering(model.nodes().size(), kept, Ids.EMPTY);
    Nodes nodes = numbering.apply(model.nodes());
    List<Scene> scenes =
        model.scenes().stream()
            .map(scene -> scene.withRoots(numbering.apply(scene.roots())))
            .toList();
    out = new Model(nodes, scenes, model.scene(), model.tables(), model.root()).edit();
    emptied.stream().filter(kept::get).forEach(node -> out.nodes().setMesh(newId(node), -1));
    out.renumberNodeReferences(numbering::newId);
  }

  /** Its nodes have their new ids. */
  public ModelEditor model() {
    return out;
  }

  /** -1 for a node that is gone. */
  public int newId(int node) {
    return numbering.newId(node);
  }

  /** -1 for a node that was added. */
  public int oldId(int node) {
    return numbering.oldId(node);
  }

  /** Adds a node that shows a mesh, below an anchor as {@link BatchableNodes#above} gives it. */
  public int add(int anchor, int mesh, String name) {
    int node = out.nodes().add();
    out.nodes().setMesh(node, mesh);
    if (!name.isEmpty()) {
      out.nodes().setName(node, name);
    }
    added.computeIfAbsent(anchor, _ -> new IntList()).add(node);
    return node;
  }

  /** Call it once. */
  public Model build() {
    added.forEach((anchor, nodes) -> {
      if (anchor >= 0) {
        int parent = newId(anchor);
        out.nodes().setChildren(parent, out.nodes().children(parent).plus(nodes.toArray()));
      } else if (!out.scenes().isEmpty()) {
        Scene scene = out.scenes().get(~anchor);
        out.scenes().set(~anchor, scene.withRoots(scene.roots().plus(nodes.toArray())));
      }
    });
    return out.build();
  }
}
