package dev.diorama.editor.document;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.column.IntList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/** Leads from the original rows that skins and animations name to each placement's copies. */
public final class Counterparts {
  private record Placed(int placement, int original) {}

  private final Document document;
  private final Map<Placed, Integer> rows = new HashMap<>();
  private final Map<Integer, IntList> copies = new HashMap<>();

  /** For these originals. It takes a pass over all copied rows. */
  public Counterparts(Document document, BitSet originals) {
    this.document = document;
    if (originals.isEmpty()) {
      return;
    }
    document
        .originals()
        .forEachChange(
            IntColumn.NONE,
            node -> {
              int original = document.originals().get(node);
              if (originals.get(original)) {
                rows.merge(
                    new Placed(document.placements().get(node), original),
                    node,
                    (first, other) ->
                        preference(original).compare(other, first) > 0 ? other : first);
                copies.computeIfAbsent(original, _ -> new IntList()).add(node);
              }
            });
  }

  /**
   * A prefab can hold a part and a duplicate of it, or a deleted part and the node that left its
   * place.
   */
  private Comparator<Integer> preference(int original) {
    return Comparator.<Integer, Boolean>comparing(copy -> !document.isDeleted(copy))
        .thenComparing(copy -> GltfComponents.NAME.same(document, copy, document, original))
        .thenComparing(this::lastingKey, (a, b) -> Long.compareUnsigned(b, a));
  }

  /** Unlike a row, it is the same after a save, and in each placement of a prefab. */
  private long lastingKey(int copy) {
    int template = document.prefabs().original(copy);
    return document.key(template < 0 ? copy : template);
  }

  /** Deleted ones and those in prefabs included. */
  public Ids copies(int original) {
    IntList found = copies.get(original);
    return found == null ? Ids.EMPTY : found.toIds();
  }

  /** The original's copy in this placement or in one around it; else the original itself. */
  public int near(int original, int placement) {
    int around = placement;
    while (around >= 0) {
      Integer row = rows.get(new Placed(around, original));
      if (row != null) {
        return row;
      }

      int outer = document.placements().get(document.nodes().parent(around));
      around = outer != around && document.nodes().isWithin(around, outer) ? outer : -1;
    }
    return original;
  }
}
