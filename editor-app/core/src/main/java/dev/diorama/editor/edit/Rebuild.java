package dev.diorama.editor.edit;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Origins;
import dev.diorama.editor.document.UnusedEntries;
import dev.diorama.editor.gameplay.Defaults;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Brings the placements of a model or a prefab up to date with a new template. A row that has a
 * match in it keeps its id and its name. It takes each of the match's other fields, unless the user
 * has changed that field, which shows in its differing from the old template.
 */
final class Rebuild {
  /** The copies of one old template that one placing or copying made. */
  private record Placement(int root, TemplateMatch match) {}

  private final Draft draft;
  private final Document document;
  private final boolean ofPrefab;
  private final Origins origins;
  private final Origins.Editor newOrigins;
  private final Nodes nodes;
  private final NodesEditor editor;
  private final Looks looks;
  private final Map<Integer, Function<JsonObject, JsonObject>> followers = new HashMap<>();

  /** The new templates must be in the draft. */
  Rebuild(Draft draft, boolean ofPrefab) {
    this.draft = draft;
    this.document = draft.build();
    this.ofPrefab = ofPrefab;
    this.origins = ofPrefab ? document.prefabs() : document.origins();
    this.newOrigins = ofPrefab ? draft.prefabs() : draft.origins();
    this.nodes = document.nodes();
    this.editor = draft.nodes();
    this.looks = new Looks(document);
  }

  /** The document with both the old and the new templates. */
  Document document() {
    return document;
  }

  void apply(List<TemplateMatch> matches) {
    Map<Integer, TemplateMatch> byOldRow = new HashMap<>();
    matches.forEach(match -> match.oldRows().forEach(row -> byOldRow.put(row, match)));
    Map<Placement, IntList> placements = new LinkedHashMap<>();
    for (int node = 0; node < nodes.size(); node++) {
      TemplateMatch match = byOldRow.get(origins.original(node));
      int root = origins.placement(node);
      if (match != null && !(document.isDeleted(root) && document.isDeleted(node))) {
        placements.computeIfAbsent(new Placement(root, match), _ -> new IntList()).add(node);
      }
    }
    placements.forEach((placement, members) -> rebuild(placement, members.toIds()));
    byOldRow.keySet().forEach(row -> draft.set(Flag.DELETED, row, true));
    UnusedEntries.apply(draft);
  }

  private void rebuild(Placement placement, Ids members) {
    TemplateMatch match = placement.match();
    Map<Integer, Integer> rows = new HashMap<>();
    IntList unmatched = new IntList();
    members.forEach(node -> {
      int old = origins.original(node);
      int fresh = match.successor(old);
      if (fresh < 0) {
        unmatched.add(node);
      } else {
        follow(node, old, fresh);
        newOrigins.set(node, placement.root(), fresh);
        rows.putIfAbsent(fresh, node);
      }
    });
    match.newRows().forEach(fresh -> arrange(placement.root(), fresh, rows));
    members.forEach(node -> passOnLook(node, match, rows));
    if (ofPrefab) {
      rows.forEach((fresh, node) -> inheritModel(node, fresh, placement.root(), rows));
    }
    while (!unmatched.isEmpty()) {
      retire(unmatched.removeLast());
    }
  }

  private void follow(int node, int old, int fresh) {
    if (nodes.sameTransform(node, old) && isInPlace(node)) {
      editor.copyTransform(node, nodes, fresh);
      draft.set(Flag.RESHAPED, node, document.is(Flag.RESHAPED, fresh));
    }
    for (Flag flag : Flag.OF_EXPORTS) {
      // Leaving one whole copy out says nothing of the others.
      if (origins.placement(node) != node && document.is(flag, node) == document.is(flag, old)) {
        draft.set(flag, node, document.is(flag, fresh));
      }
    }
    if (nodes.mesh(node) == nodes.mesh(old)) {
      editor.setMesh(node, nodes.mesh(fresh));
      draft.setLook(
          node,
          document.look(node).equals(document.look(old))
              ? document.look(fresh)
              : looks.carried(document.look(node), nodes.mesh(old), nodes.mesh(fresh)));
    }
    editor.setRest(
        node,
        followers
            .computeIfAbsent(old, _ -> Defaults.following(nodes.rest(old), nodes.rest(fresh)))
            .apply(nodes.rest(node)));
  }

  /** Whether the row is still under the copy of its original's parent. A root never is. */
  private boolean isInPlace(int node) {
    int parent = nodes.parent(node);
    return parent >= 0
        && origins.placement(parent) == origins.placement(node)
        && origins.original(parent) == nodes.parent(origins.original(node));
  }

  /**
   * Gives a new template row its copy under the right parent, if this placement has that parent.
   */
  private void arrange(int root, int fresh, Map<Integer, Integer> rows) {
    Integer parent = rows.get(nodes.parent(fresh));
    Integer existing = rows.get(fresh);
    if (parent == null || draft.is(Flag.DELETED, parent)) {
      return;
    }
    if (existing == null) {
      int node = editor.addCopy(nodes, fresh);
      draft.nameUniquely(node, nodes.name(fresh));
      draft.setLook(node, document.look(fresh));
      draft.set(Flag.TEMPLATE, node, draft.is(Flag.TEMPLATE, parent));
      draft.set(Flag.RESHAPED, node, document.is(Flag.RESHAPED, fresh));
      Flag.OF_EXPORTS.forEach(flag -> draft.set(flag, node, document.is(flag, fresh)));
      newOrigins.set(node, root, fresh);
      adopt(parent, node);
      rows.put(fresh, node);
    } else if (nodes.parent(existing) != parent
        && isInPlace(existing)
        && !isWithin(parent, existing)) {
      int former = nodes.parent(existing);
      editor.setChildren(
          former, Ids.of(editor.children(former).stream().filter(n -> n != existing)));
      adopt(parent, existing);
    }
  }

  private void adopt(int parent, int child) {
    editor.setChildren(parent, editor.children(parent).plus(child));
  }

  private boolean isWithin(int node, int ancestor) {
    int above = node;
    while (above >= 0 && above != ancestor) {
      above = editor.parent(above);
    }
    return above >= 0;
  }

  /** When a model gains or loses the group at its root, its mesh moves to another row. */
  private void passOnLook(int node, TemplateMatch match, Map<Integer, Integer> rows) {
    int old = origins.original(node);
    int heir = match.heir(old);
    Integer row = rows.get(heir);
    if (row != null && !document.look(node).isPlain()) {
      draft.setLook(row, looks.carried(document.look(node), nodes.mesh(old), nodes.mesh(heir)));
    }
  }

  /** A prefab's parts are copies of models too, and must go on following those. */
  private void inheritModel(int node, int fresh, int root, Map<Integer, Integer> rows) {
    Origins models = document.origins();
    if (editor.mesh(node) == nodes.mesh(fresh) && models.original(fresh) != node) {
      draft
          .origins()
          .set(node, rows.getOrDefault(models.placement(fresh), root), models.original(fresh));
    }
  }

  /**
   * Deletes a row that the template no longer has. If the user put things under it, it stays empty.
   */
  private void retire(int node) {
    newOrigins.clear(node);
    editor.strip(node);
    if (editor.children(node).stream().allMatch(child -> draft.is(Flag.DELETED, child))) {
      draft.set(Flag.DELETED, node, true);
    }
  }
}
