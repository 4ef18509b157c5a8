package dev.diorama.editor.edit;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.NodesEditor;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Sweep;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Brings placements up to date with a new template. A row that has a match in it keeps its id, name
 * and look. It takes each of the match's other fields, unless the user has changed that field,
 * which shows in its differing from the old template.
 */
final class Rebuild {
  /** The copies of one old template that one placing or copying made. */
  private record Placement(int root, TemplateMatch match) {}

  private final Draft draft;
  private final Document document;
  private final Nodes nodes;
  private final NodesEditor editor;
  private final Map<List<Object>, Look> carriedLooks = new HashMap<>();
  private final BitSet removed = new BitSet();

  private Rebuild(Draft draft) {
    this.draft = draft;
    this.document = draft.build();
    this.nodes = document.nodes();
    this.editor = draft.nodes();
  }

  /** The map leads from the root of each old template to that of its new one. */
  static void apply(Draft draft, Map<Integer, Integer> replaced) {
    Rebuild rebuild = new Rebuild(draft);
    Map<Integer, TemplateMatch> matches = new HashMap<>();
    replaced.forEach((old, fresh) -> {
      TemplateMatch match = new TemplateMatch(rebuild.nodes, old, fresh);
      match.oldRows().forEach(row -> matches.put(row, match));
    });
    rebuild.placements(matches).forEach(rebuild::rebuild);
    matches.keySet().forEach(row -> draft.addFlag(row, Document.DELETED));
    BitSet selected = draft.selection().toBitSet();
    if (selected.intersects(rebuild.removed)) {
      selected.andNot(rebuild.removed);
      draft.select(Selection.of(selected));
    }
    Sweep.apply(draft);
  }

  private Map<Placement, IntList> placements(Map<Integer, TemplateMatch> matches) {
    Map<Placement, IntList> found = new LinkedHashMap<>();
    for (int node = 0; node < nodes.size(); node++) {
      TemplateMatch match = matches.get(document.originals().get(node));
      int root = document.placements().get(node);
      if (match != null && !document.isDeleted(root)) {
        found.computeIfAbsent(new Placement(root, match), _ -> new IntList()).add(node);
      }
    }
    return found;
  }

  private void rebuild(Placement placement, IntList members) {
    TemplateMatch match = placement.match();
    Map<Integer, Integer> rows = new HashMap<>();
    IntList unmatched = new IntList();
    for (int i = 0; i < members.size(); i++) {
      int node = members.get(i);
      int old = document.originals().get(node);
      int fresh = match.successor(old);
      if (fresh < 0) {
        unmatched.add(node);
      } else {
        follow(node, old, fresh);
        draft.setOrigin(node, placement.root(), fresh);
        rows.putIfAbsent(fresh, node);
      }
    }
    match.newRows().forEach(fresh -> arrange(placement, fresh, rows));
    for (int i = 0; i < members.size(); i++) {
      passOnLook(members.get(i), match, rows);
    }
    while (!unmatched.isEmpty()) {
      retire(unmatched.removeLast());
    }
  }

  private void follow(int node, int old, int fresh) {
    if (nodes.sameTransform(node, old) && nodes.parent(old) >= 0) {
      editor.copyTransform(node, nodes, fresh);
    }
    if (nodes.mesh(node) == nodes.mesh(old)) {
      editor.setMesh(node, nodes.mesh(fresh));
      draft.setLook(node, carried(document.look(node), nodes.mesh(old), nodes.mesh(fresh)));
    }
    if (nodes.rest(node).equals(nodes.rest(old))) {
      editor.setRest(node, nodes.rest(fresh));
    }
  }

  /**
   * Gives a new template row its copy under the right parent, if this placement has that parent.
   */
  private void arrange(Placement placement, int fresh, Map<Integer, Integer> rows) {
    Integer parent = rows.get(nodes.parent(fresh));
    Integer existing = rows.get(fresh);
    if (parent == null || (existing == null && isDeleted(parent))) {
      return;
    }
    if (existing == null) {
      int node = editor.addCopy(nodes, fresh);
      draft.nameUniquely(node, nodes.name(fresh));
      draft.setOrigin(node, placement.root(), fresh);
      draft.attach(node, parent);
      rows.put(fresh, node);
    } else if (existing != placement.root()
        && nodes.parent(existing) != parent
        && !isDeleted(parent)) {
      int former = nodes.parent(existing);
      editor.setChildren(
          former, Ids.of(editor.children(former).stream().filter(n -> n != existing)));
      draft.attach(existing, parent);
    }
  }

  private boolean isDeleted(int node) {
    return node < nodes.size() && document.isDeleted(node);
  }

  /** When a model gains or loses the group at its root, its mesh moves to another row. */
  private void passOnLook(int node, TemplateMatch match, Map<Integer, Integer> rows) {
    int old = document.originals().get(node);
    int heir = match.heir(old);
    Integer row = rows.get(heir);
    if (row != null && !document.look(node).isPlain()) {
      draft.setLook(row, carried(document.look(node), nodes.mesh(old), nodes.mesh(heir)));
    }
  }

  /**
   * Deletes a row that the model no longer has. If the user put things under it, it stays empty.
   */
  private void retire(int node) {
    draft.setOrigin(node, -1, -1);
    editor.strip(node);
    if (editor.children(node).stream().allMatch(child -> removed.get(child) || isDeleted(child))) {
      draft.addFlag(node, Document.DELETED);
      removed.set(node);
    }
  }

  /** A look for another mesh: each slot follows its material's name, or else keeps its index. */
  private Look carried(Look look, int oldMesh, int newMesh) {
    return look.isPlain()
        ? look
        : carriedLooks.computeIfAbsent(
            List.of(look, oldMesh, newMesh),
            _ -> {
              List<String> was = materialNames(oldMesh);
              List<String> now = materialNames(newMesh);
              Look result = Look.PLAIN;
              for (int slot = 0; slot < now.size(); slot++) {
                boolean stayed = slot < was.size() && was.get(slot).equals(now.get(slot));
                int from = stayed ? slot : was.indexOf(now.get(slot));
                if (from < 0 && slot < was.size() && !now.contains(was.get(slot))) {
                  from = slot;
                }
                result = from < 0 ? result : result.with(slot, look.slot(from));
              }
              return result;
            });
  }

  private List<String> materialNames(int mesh) {
    return document.model().mesh(mesh).stream()
        .map(primitive -> document.model().field(Kind.MATERIAL, primitive.material()))
        .map(material -> material.object().text("name"))
        .toList();
  }
}
