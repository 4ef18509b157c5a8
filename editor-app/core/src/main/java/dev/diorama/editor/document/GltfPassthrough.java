package dev.diorama.editor.document;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelMerger;
import dev.diorama.assets.model.Reachability;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * What a file brings to an export besides its nodes and what they use.
 *
 * @param root its asset, and its root's extras and extensions
 * @param spare its animations, and for an opened file whatever it did not use itself
 * @param pinned for a file with an unknown extension, which may hold indices: all its ids in the
 *     order of those indices, -1 where there is none. Empty for any other file.
 * @param sceneless whether it had no scene
 */
public record GltfPassthrough(
    JsonObject root, Map<Kind, Ids> spare, Map<Kind, Ids> pinned, boolean sceneless) {
  /** For a file that is opened or merged, in the file's own ids. */
  public static GltfPassthrough ofOpened(Model file) {
    Reachability reach = new Reachability(file);
    BitSet nodes = new BitSet();
    nodes.set(0, file.nodes().size());
    reach.addNodes(nodes);
    Map<Kind, Ids> spare = new EnumMap<>(Kind.class);
    spare.put(Kind.ANIMATION, reach.missed(Kind.ANIMATION));
    reach.addAll(spare);
    Kind.TABLES.forEach(kind -> spare.putIfAbsent(kind, reach.missed(kind)));
    return of(file, spare);
  }

  /** For a file that goes into the library, in the file's own ids. */
  public static GltfPassthrough ofImported(Model file) {
    return of(file, Map.of(Kind.ANIMATION, Ids.of(file.table(Kind.ANIMATION).ids())));
  }

  private static GltfPassthrough of(Model file, Map<Kind, Ids> spare) {
    Map<Kind, Ids> pinned = new EnumMap<>(Kind.class);
    SortedSet<String> extensions = Extensions.present(file);
    extensions.addAll(Extensions.declared(file.root(), Extensions.USED));
    if (!extensions.stream().allMatch(Extensions::isKnown)) {
      for (Kind kind : Kind.values()) {
        pinned.put(kind, Ids.of(IntStream.range(0, file.size(kind))));
      }
    }
    return new GltfPassthrough(file.root(), spare, pinned, file.scenes().isEmpty());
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
    return mapped(mapping::apply);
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
