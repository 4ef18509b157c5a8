package dev.diorama.editor.document;

import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.model.Numbering;

/**
 * Where copied rows came from; -1 in both columns for any other.
 *
 * @param placements the root of the placing or copying that made the row
 * @param originals the row that it is a copy of
 */
public record Origins(IntColumn placements, IntColumn originals) {
  public static final Origins NONE = new Origins(IntColumn.NONE, IntColumn.NONE);

  public int placement(int node) {
    return placements.get(node);
  }

  public int original(int node) {
    return originals.get(node);
  }

  Origins renumbered(Numbering order) {
    Editor result = NONE.edit();
    for (int node = 0; node < order.size(); node++) {
      int was = order.oldId(node);
      result.set(node, order.newId(placement(was)), order.newId(original(was)));
    }
    return result.build();
  }

  Editor edit() {
    return new Editor(this);
  }

  /** Makes the next version. For one thread. */
  public static final class Editor {
    private final IntColumn.Editor placements;
    private final IntColumn.Editor originals;

    private Editor(Origins from) {
      placements = from.placements.edit();
      originals = from.originals.edit();
    }

    public void set(int node, int placement, int original) {
      placements.set(node, placement);
      originals.set(node, original);
    }

    public void clear(int node) {
      set(node, -1, -1);
    }

    Origins build() {
      return new Origins(placements.build(), originals.build());
    }
  }
}
