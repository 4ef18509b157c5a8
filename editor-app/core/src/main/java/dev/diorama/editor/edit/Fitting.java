package dev.diorama.editor.edit;

import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Lens;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.model.References;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToIntBiFunction;
import java.util.function.UnaryOperator;

/**
 * A light or a camera: nodes can share one, but to the user each has its own.
 *
 * @param idOf the id of the one that a node has, or -1
 * @param writtenOver an entry with a value's members, and its others as they were
 */
record Fitting<T>(
    Kind kind,
    ToIntBiFunction<Nodes, Integer> idOf,
    Function<JsonCursor, T> read,
    BiFunction<T, JsonObject, JsonObject> writtenOver) {
  static final Fitting<Light> LIGHT =
      new Fitting<>(
          Kind.LIGHT, (nodes, node) -> Light.idIn(nodes.rest(node)), Light::of, Light::writtenOver);
  static final Fitting<Lens> CAMERA =
      new Fitting<>(
          Kind.CAMERA,
          (nodes, node) -> nodes.link(node, "camera"),
          Lens::of,
          (lens, json) -> lens.json().filledFrom(json));

  /** Changes those of the selected nodes. Other nodes that shared one keep it as it was. */
  void change(Draft draft, UnaryOperator<T> change) {
    Document document = draft.before();
    Nodes nodes = document.nodes();
    Map<Integer, List<Integer>> chosen = new TreeMap<>();
    BitSet heldByOthers = new BitSet();
    nodes
        .rests()
        .forEachRow(node -> {
          int id = idOf.applyAsInt(nodes, node);
          if (id >= 0 && draft.selection().contains(node)) {
            chosen.computeIfAbsent(id, _ -> new ArrayList<>()).add(node);
          } else if (id >= 0 && !document.isDeleted(node)) {
            heldByOthers.set(id);
          }
        });
    chosen.forEach((id, holders) -> {
      JsonCursor json = document.model().field(kind, id);
      T was = read.apply(json);
      T now = change.apply(was);
      if (now.equals(was)) {
        return;
      }
      JsonObject after = writtenOver.apply(now, json.object());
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
