package dev.diorama.editor.export.godot;

import dev.diorama.assets.column.IntList;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * Decides which plain meshes share a MultiMesh: the copies of a mesh under one anchor, if there are
 * enough. The anchors are the significant nodes and, where that adds few nodes, the groups.
 */
final class MultiMeshGrouping {
  private static final int MIN_INSTANCES = 8;

  /** The most nodes, and so draw calls, that making anchors of groups may add to a scene. */
  private static final int GROUP_BUDGET = 1_000;

  record AnchorAndMesh(int anchor, int mesh) {}

  private final BitSet anchors;
  private final int[] above;
  private final Map<AnchorAndMesh, IntList> copies = new LinkedHashMap<>();

  private MultiMeshGrouping(Model model, Nodes drawn, BitSet anchors) {
    this.anchors = anchors;
    Nodes nodes = model.nodes();
    above = new int[nodes.size()];
    nodes.descend(
        model.roots(),
        node -> {
          int parent = nodes.parent(node);
          above[node] = parent < 0 || anchors.get(parent) ? parent : above[parent];
          return true;
        });
    for (int node = 0; node < nodes.size(); node++) {
      if (!anchors.get(node) && drawn.mesh(node) >= 0) {
        copies
            .computeIfAbsent(new AnchorAndMesh(above[node], drawn.mesh(node)), _ -> new IntList())
            .add(node);
      }
    }
  }

  /**
   * With all groups as anchors if the budget allows, else with the recipes' groups, else with none.
   *
   * @param drawn under the source's ids, the meshes that the scene draws itself
   * @param described the nodes that are not inside an instance of another scene
   */
  static MultiMeshGrouping of(
      SceneSource source, Nodes drawn, BitSet described, BitSet significant) {
    MultiMeshGrouping ungrouped = new MultiMeshGrouping(source.model, drawn, significant);
    for (IntPredicate isGroup : List.<IntPredicate>of(source::isGroup, source::isRecipe)) {
      BitSet anchors = (BitSet) significant.clone();
      described.stream().filter(isGroup).forEach(anchors::set);
      int added = anchors.cardinality() - significant.cardinality();
      if (added > 0 && added <= GROUP_BUDGET) {
        MultiMeshGrouping grouped = new MultiMeshGrouping(source.model, drawn, anchors);
        if (grouped.nodeCount() - ungrouped.nodeCount() <= GROUP_BUDGET) {
          return grouped;
        }
      }
    }
    return ungrouped;
  }

  /** Before the MultiMeshes are cut into cells. */
  private int nodeCount() {
    return anchors.cardinality()
        + copies.values().stream().mapToInt(all -> areEnough(all) ? 1 : all.size()).sum();
  }

  private static boolean areEnough(IntList copies) {
    return copies.size() >= MIN_INSTANCES;
  }

  /** The nearest anchor above a node, or -1. */
  int anchorOf(int node) {
    return above[node];
  }

  /** The anchors, and the meshes that have too few copies for a MultiMesh. */
  BitSet keptNodes() {
    BitSet kept = (BitSet) anchors.clone();
    copies.values().stream()
        .filter(all -> !areEnough(all))
        .forEach(few -> few.toIds().forEach(kept::set));
    return kept;
  }

  /** Each MultiMesh's instances. */
  Map<AnchorAndMesh, IntList> multiMeshes() {
    Map<AnchorAndMesh, IntList> multiMeshes = new LinkedHashMap<>(copies);
    multiMeshes.values().removeIf(all -> !areEnough(all));
    return multiMeshes;
  }
}
