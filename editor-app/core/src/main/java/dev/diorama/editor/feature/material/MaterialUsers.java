package dev.diorama.editor.feature.material;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.SelectSimilar;
import dev.diorama.editor.document.Selection;
import java.util.BitSet;
import java.util.List;

/**
 * What a change to a material reaches. It takes a pass over all nodes.
 *
 * @param instances those of every scene that show it
 * @param unselected how many of those are neither selected nor under a selected node
 * @param models the library's models that have it, and so every copy that is placed later
 */
public record MaterialUsers(int instances, int unselected, List<LibraryModel> models) {
  public static MaterialUsers of(Document document, int material, Selection selection) {
    BitSet users = SelectSimilar.allUsersOfMaterial(document, material);
    List<LibraryModel> models =
        document.library().models().stream()
            .filter(model -> document.subtrees(Ids.of(model.root())).intersects(users))
            .toList();
    document.flags().forEachRow(node -> users.set(node, users.get(node) && document.isLive(node)));
    int instances = users.cardinality();
    users.andNot(selection.withDescendants(document));
    return new MaterialUsers(instances, users.cardinality(), models);
  }

  /** Whether it reaches more than the selection. */
  public boolean isShared() {
    return unselected > 0 || !models.isEmpty();
  }
}
