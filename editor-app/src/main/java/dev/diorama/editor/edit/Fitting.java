package dev.diorama.editor.edit;

import dev.diorama.assets.json.Field;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.References;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/** A light or a camera: nodes can share one, but to the user each has its own. */
final class Fitting {
  private Fitting() {}

  /** Changes those of the selected nodes. Other nodes that shared one keep it as it was. */
  static void change(
      Draft draft, Kind kind, IntUnaryOperator idOf, Function<Field, JsonObject> change) {
    Document document = draft.before();
    Nodes nodes = document.nodes();
    Map<Integer, List<Integer>> chosen = new TreeMap<>();
    BitSet heldByOthers = new BitSet();
    nodes
        .rests()
        .forEachRow(node -> {
          int id = idOf.applyAsInt(node);
          if (id >= 0 && draft.selection().contains(node)) {
            chosen.computeIfAbsent(id, _ -> new ArrayList<>()).add(node);
          } else if (id >= 0 && !document.isDeleted(node)) {
            heldByOthers.set(id);
          }
        });
    chosen.forEach((id, holders) -> {
      Field before = document.model().field(kind, id);
      JsonObject after = change.apply(before);
      if (after.equals(before.object())) {
        return;
      }
      if (heldByOthers.get(id)) {
        int own = draft.model().add(kind, after);
        References.Renumbering toOwn = (other, at) -> other == kind ? own : at;
        holders.forEach(node ->
            draft.nodes().setRest(node, References.renumber(Kind.NODE, nodes.rest(node), toOwn)));
      } else {
        draft.model().set(kind, id, new Entry(after));
      }
    });
  }
}
