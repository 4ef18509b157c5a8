package dev.diorama.editor.edit;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;

/** Makes plain groups of the selected prefabs and scatters, which then follow nothing. */
public record Unpack() implements Edit.OnSelection {
  @Override
  public String label() {
    return "Unpack";
  }

  @Override
  public void apply(Draft draft) {
    draft.selection().stream().forEach(root -> unpack(draft, root));
  }

  static void unpack(Draft draft, int root) {
    Document document = draft.before();
    if (document.prefabs().placement(root) == root) {
      document
          .nodes()
          .descend(
              Ids.of(root),
              node -> {
                if (document.prefabs().placement(node) == root) {
                  draft.prefabs().clear(node);
                }
                return true;
              });
      draft.origins().clear(root);
    }
    if (document.scatters().recipes().get(root) != null) {
      draft.setRecipe(root, null);
      document.nodes().children(root).forEach(instance -> draft.setKey(instance, -1));
    }
  }
}
