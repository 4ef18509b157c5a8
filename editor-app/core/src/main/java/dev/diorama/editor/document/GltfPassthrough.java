package dev.diorama.editor.document;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelMerger;
import dev.diorama.assets.model.Reachability;
import dev.diorama.assets.model.References;
import dev.diorama.editor.value.MappedType;
import dev.diorama.editor.value.RecordType;
import dev.diorama.editor.value.RowLists;
import dev.diorama.editor.value.ValueType;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * What a file brings to an export besides its nodes and what they use.
 *
 * @param root its asset, and its root's extras and extensions. An index in it is a place in {@code
 *     spare}, so that it never needs renumbering; see {@link #resolvedRoot}.
 * @param spare entries that are exported although no node uses them: its animations and behavior
 *     graphs, and for an opened or pinned file whatever its own nodes did not use. One that is gone
 *     leaves -1.
 * @param pinned for a file with an unknown extension, which may hold indices: all its ids in the
 *     order of those indices, -1 where there is none. Empty for any other file. Pinning keeps a
 *     row's place, not its content.
 * @param sceneless whether it had no scene
 */
public record GltfPassthrough(
    JsonObject root, Map<Kind, Ids> spare, Map<Kind, Ids> pinned, boolean sceneless) {
  /** What plays by itself, whether or not anything else names it. */
  public static final List<Kind> ALWAYS_SPARE = List.of(Kind.ANIMATION, Kind.BEHAVIOR_GRAPH);

  static final GltfPassthrough NONE =
      new GltfPassthrough(JsonObject.EMPTY, Map.of(), Map.of(), false);

  private record Form(JsonObject gltf, RowLists spare, RowLists pinned, boolean sceneless) {
    /** It refuses lists of extensions that are none. */
    Form {
      Extensions.declared(gltf, Extensions.USED);
      Extensions.declared(gltf, Extensions.REQUIRED);
    }
  }

  static ValueType<GltfPassthrough> type() {
    return new MappedType<>(
        RecordType.of(Form.class),
        file ->
            new Form(
                file.root, new RowLists(file.spare), new RowLists(file.pinned), file.sceneless),
        form ->
            new GltfPassthrough(
                form.gltf, form.spare.byKind(), form.pinned.byKind(), form.sceneless));
  }

  /** For a file that is opened or merged, in the file's own ids. */
  public static GltfPassthrough ofOpened(Model file) {
    return of(file, true);
  }

  /** For a file that goes into the library, in the file's own ids. */
  public static GltfPassthrough ofImported(Model file) {
    return of(file, false);
  }

  private static GltfPassthrough of(Model file, boolean opened) {
    SortedSet<String> extensions = Extensions.present(file);
    extensions.addAll(Extensions.declared(file.root(), Extensions.USED));
    boolean pins =
        !extensions.stream().allMatch(Extensions::isKnown) || file.size(Kind.BEHAVIOR_GRAPH) > 0;
    Map<Kind, Ids> all = new EnumMap<>(Kind.class);
    for (Kind kind : Kind.values()) {
      if (file.size(kind) > 0 && (pins || kind != Kind.NODE)) {
        all.put(kind, Ids.of(IntStream.range(0, file.size(kind))));
      }
    }
    BitSet nodes = new BitSet();
    nodes.set(0, file.nodes().size());
    return of(
        file.root(),
        spare(file, nodes, all, opened || pins),
        pins ? all : Map.of(),
        file.scenes().isEmpty());
  }

  /** Here the indices in {@code root} are ids. */
  public static GltfPassthrough of(
      JsonObject root, Map<Kind, Ids> spare, Map<Kind, Ids> pinned, boolean sceneless) {
    Map<Kind, Ids> lists = new EnumMap<>(Kind.class);
    lists.putAll(spare);
    References.Renumbering toPlace =
        (kind, id) -> {
          Ids longer = lists.getOrDefault(kind, Ids.EMPTY).plus(id);
          lists.put(kind, longer);
          return longer.size() - 1;
        };
    JsonObject relative = References.rewriteRoot(JsonCursor.of("", root), toPlace.asRewriting());
    return new GltfPassthrough(relative, lists, pinned, sceneless);
  }

  /** Of the rows of a file that has these nodes, those that are {@link #spare}. */
  public static Map<Kind, Ids> spare(
      Model model, BitSet nodes, Map<Kind, Ids> rows, boolean withUnused) {
    Map<Kind, Ids> spare = new EnumMap<>(Kind.class);
    ALWAYS_SPARE.stream()
        .filter(rows::containsKey)
        .forEach(kind -> spare.put(kind, rows.get(kind)));
    if (withUnused) {
      Reachability reach = new Reachability(model);
      reach.addNodes(nodes);
      reach.addAll(spare);
      rows.forEach((kind, ids) ->
          spare.putIfAbsent(
              kind,
              Ids.of(
                  ids.stream()
                      .filter(id -> model.table(kind).has(id) && !reach.of(kind).get(id)))));
      spare.values().removeIf(Ids::isEmpty);
    }
    return spare;
  }

  /** The root with ids as its indices. */
  public JsonObject resolvedRoot() {
    References.Renumbering toId =
        (kind, place) -> {
          Ids ids = spare.getOrDefault(kind, Ids.EMPTY);
          return place < ids.size() ? ids.get(place) : -1;
        };
    return References.rewriteRoot(JsonCursor.of("", root), toId.asRewriting());
  }

  public boolean isPinned() {
    return !pinned.isEmpty();
  }

  /**
   * Whether the file's images and materials may be shared with other files that have equal ones.
   */
  public boolean canShare() {
    return !isPinned()
        && !Extensions.declared(root, Extensions.USED).contains("KHR_animation_pointer");
  }

  /** The same after the file has been appended to another. */
  public GltfPassthrough mapped(ModelMerger.Mapping mapping) {
    return mapped((kind, ids) -> mapping.apply(kind, ids));
  }

  public GltfPassthrough mapped(BiFunction<Kind, Ids, Ids> change) {
    return new GltfPassthrough(root, mapped(spare, change), mapped(pinned, change), sceneless);
  }

  private static Map<Kind, Ids> mapped(Map<Kind, Ids> ids, BiFunction<Kind, Ids, Ids> change) {
    Map<Kind, Ids> result = new EnumMap<>(Kind.class);
    ids.forEach((kind, some) -> result.put(kind, change.apply(kind, some)));
    return Collections.unmodifiableMap(result);
  }
}
