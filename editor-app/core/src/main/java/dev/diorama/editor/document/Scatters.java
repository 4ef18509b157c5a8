package dev.diorama.editor.document;

import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.model.Numbering;
import java.util.Objects;

/**
 * The scatters of a document.
 *
 * @param recipes on each scatter's root
 * @param keys on each of its instances, the spot that it stands for; else -1. A deleted row with a
 *     key is an instance that was erased by hand, and keeps its spot empty.
 */
public record Scatters(Column<Scatter> recipes, IntColumn keys) {
  public static final Scatters NONE = new Scatters(Column.empty(), IntColumn.NONE);

  public boolean isInstance(int node) {
    return keys.get(node) >= 0;
  }

  Scatters renumbered(Numbering order) {
    Column.Editor<Scatter> nextRecipes = NONE.recipes.edit();
    recipes.forEachRow(root -> {
      if (order.newId(root) >= 0) {
        nextRecipes.set(
            order.newId(root), Objects.requireNonNull(recipes.get(root)).withNodes(order::apply));
      }
    });
    IntColumn.Editor nextKeys = NONE.keys.edit();
    for (int node = 0; node < order.size(); node++) {
      nextKeys.set(node, keys.get(order.oldId(node)));
    }
    return new Scatters(nextRecipes.build(), nextKeys.build());
  }
}
