package dev.diorama.editor.feature.lighting;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.light.Light;
import dev.diorama.assets.model.Entry;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Lens;
import dev.diorama.assets.model.References;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.document.Selection;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Access to a node's light or camera, with copy-on-write: glTF lets nodes share one, but a change
 * must reach only the chosen nodes.
 *
 * @param idOf the id of the one that a node has, or -1
 * @param writtenOver writes a value into its glTF entry, and keeps the entry's other members
 */
record NodeAttachment<T>(
    Kind kind,
    ToIntFunction<JsonObject> idOf,
    Function<JsonCursor, T> read,
    BiFunction<T, JsonObject, JsonObject> writtenOver)
    implements FieldAccess<T> {
  static final FieldAccess<Light> LIGHT =
      new NodeAttachment<>(Kind.LIGHT, Light::idIn, Light::of, Light::writtenOver);

  static final FieldAccess<Lens> CAMERA =
      new NodeAttachment<>(
          Kind.CAMERA,
          node -> JsonCursor.of("", node).get("camera").natural(-1),
          Lens::of,
          (lens, json) ->
              lens.json()
                  .filledFrom(
                      json.at(Lens.DEPTH_OF_FIELD) == null
                          ? json
                          : json.withAt(Lens.DEPTH_OF_FIELD, null)));

  @Override
  public @Nullable T get(Document document, int node) {
    int id = idOf.applyAsInt(document.nodes().rest(node));
    return id < 0 ? null : read.apply(document.model().field(kind, id));
  }

  /** Other nodes that shared one keep it as it was. */
  @Override
  public void change(Draft draft, Ids rows, UnaryOperator<T> change) {
    Document document = draft.before();
    Map<Integer, Integer> changed = new HashMap<>();
    BitSet heldByOthers = new BitSet();
    Selection chosen = Selection.of(rows);
    document
        .nodes()
        .rests()
        .forEachRow(node -> {
          int id = idOf.applyAsInt(document.nodes().rest(node));
          if (id >= 0 && !chosen.contains(node) && !document.isDeleted(node)) {
            heldByOthers.set(id);
          }
        });
    NODE_JSON.change(
        draft,
        rows,
        node ->
            References.renumber(
                Kind.NODE,
                node,
                (other, id) ->
                    other != kind
                        ? id
                        : changed.computeIfAbsent(
                            id, _ -> write(draft, id, change, heldByOthers.get(id)))));
  }

  private int write(Draft draft, int id, UnaryOperator<T> change, boolean isShared) {
    JsonCursor json = draft.before().model().field(kind, id);
    T was = read.apply(json);
    T now = change.apply(was);
    if (now.equals(was)) {
      return id;
    }
    int own = isShared ? draft.model().add(kind, json.object()) : id;
    draft.model().set(kind, own, new Entry(writtenOver.apply(now, json.object())));
    return own;
  }
}
