package dev.diorama.editor.export;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.References;
import dev.diorama.editor.document.Counterparts;
import dev.diorama.editor.document.DetachedTrees;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.NodeLinks;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The nodes that an export holds, and which of them are the copies of which originals. Skins,
 * animations and extensions name originals, and are bound to the copies through this.
 */
final class ExportedNodes {
  private record PlacedRow(int placement, int original) {}

  private final Document document;
  private final Nodes nodes;
  private final BitSet exported;
  private final ModelEditor model;
  private final CopyTable copies;
  private final Counterparts counterparts;
  private final BitSet detached;
  private final BitSet stripped = new BitSet();

  /**
   * The copies of detached trees' nodes, which only the export has; and the same the other way
   * round.
   */
  private final Map<PlacedRow, Integer> clones = new HashMap<>();

  private final Map<Integer, PlacedRow> clonesById = new HashMap<>();

  /** Nodes whose extensions are yet to be bound. */
  private final IntList unbound = new IntList();

  /** It changes {@code exported} as the export gains and loses nodes. */
  ExportedNodes(Document document, BitSet exported, ModelEditor model, CopyTable copies) {
    this.document = document;
    this.nodes = document.nodes();
    this.exported = exported;
    this.model = model;
    this.copies = copies;
    BitSet named = document.model().namedBy(Kind.NODE);
    Model.NAMING_NODES.forEach(kind -> named.or(document.model().namedBy(kind)));
    counterparts = new Counterparts(document, named);
    named.stream()
        .forEach(original ->
            counterparts.copies(original).forEach(copy -> copies.add(Kind.NODE, original, copy)));
    detached = DetachedTrees.namedBy(document, _ -> true);
    exported.andNot(detached);
  }

  /** Whether the node is exported with its content, and not only for its transform. */
  boolean isWhole(int node) {
    return exported.get(node) && !stripped.get(node);
  }

  /** The root of the placement that the node belongs to, or -1. */
  int placement(int node) {
    PlacedRow clone = clonesById.get(node);
    return clone != null ? clone.placement() : document.placements().get(node);
  }

  /** The original's copy in this placement; else the original itself. */
  int counterpart(int original, int placement) {
    Integer clone = clones.get(new PlacedRow(placement, original));
    return clone != null ? clone : counterparts.near(original, placement);
  }

  /** For each row of a library model that is exported, its first copy. */
  Map<Integer, Integer> firstCopies() {
    Map<Integer, Integer> first = new HashMap<>();
    exported.stream()
        .forEach(node -> {
          PlacedRow clone = clonesById.get(node);
          int original = clone != null ? clone.original() : document.originals().get(node);
          if (document.isTemplate(original)) {
            first.putIfAbsent(original, node);
          }
        });
    return first;
  }

  /** Keeps each exported node's place in the world. */
  void keepAncestors() {
    nodes.tops(exported).forEach(top -> keep(nodes.parent(top)));
  }

  /** Makes sure that the node is exported, if only as an empty one under its empty ancestors. */
  int keep(int node) {
    for (int above = node; above >= 0 && !exported.get(above); above = nodes.parent(above)) {
      exported.set(above);
      stripped.set(above);
      model.nodes().strip(above);
      if (document.isDeleted(above)) {
        model.nodes().clearName(above);
      }
    }
    return node;
  }

  /**
   * Points the properties and extensions that name nodes, such as physics joints, at the copies in
   * their own placement. One whose target is not exported goes, unless that lies in a detached
   * tree, which then comes along.
   */
  void bindNodeReferences() {
    nodes
        .rests()
        .forEachRow(node -> {
          if (isWhole(node)
              && (nodes.rest(node).has("extensions") || NodeLinks.areIn(nodes.rest(node)))) {
            unbound.add(node);
          }
        });

    for (int next = 0; next < unbound.size(); next++) {
      int node = unbound.get(next);
      int placement = placement(node);
      PlacedRow clone = clonesById.get(node);
      JsonObject rest = NodeLinks.resolved(document, clone != null ? clone.original() : node);
      model
          .nodes()
          .setRest(
              node,
              NodeLinks.withNames(
                  References.renumber(
                      Kind.NODE, rest, (kind, id) -> kind == Kind.NODE ? bind(id, placement) : id),
                  nodes));
    }
  }

  private int bind(int original, int placement) {
    int node = counterpart(original, placement);
    if (detached.get(node) && (placement >= 0 || !exported.get(node))) {
      addTree(node, placement);
      return counterpart(original, placement);
    }
    return isWhole(node) ? node : -1;
  }

  /** Readers allow a node one place in the hierarchy, so each placement gets a tree of its own. */
  private void addTree(int member, int placement) {
    int root = member;
    while (nodes.parent(root) >= 0) {
      root = nodes.parent(root);
    }
    List<Integer> rows = new ArrayList<>();
    nodes.descend(Ids.of(root), row -> detached.get(row) && rows.add(row));
    for (int row : rows) {
      int node = placement < 0 ? row : clone(row, placement);
      exported.set(node);
      unbound.add(node);
    }
    if (placement >= 0) {
      rows.forEach(row ->
          model
              .nodes()
              .setChildren(
                  counterpart(row, placement),
                  Ids.of(
                      nodes.children(row).stream()
                          .filter(detached::get)
                          .map(child -> counterpart(child, placement)))));
    }
  }

  private int clone(int row, int placement) {
    int clone = model.nodes().addCopy(nodes, row);
    clones.put(new PlacedRow(placement, row), clone);
    clonesById.put(clone, new PlacedRow(placement, row));
    copies.add(Kind.NODE, row, clone);
    return clone;
  }
}
