package dev.diorama.editor.edit;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.spatial.World;

/** Groups the selection, and saves the group in the library. It becomes the first placement. */
public record MakePrefab(World recent, String name) implements Edit {
  @Override
  public String label() {
    return "Make prefab";
  }

  @Override
  public void apply(Draft draft) {
    if (!draft.selection().isEmpty()) {
      new Group(recent).apply(draft);
      int root = draft.selection().active();
      draft.nameUniquely(root, name);
      draft.settle();
      draft
          .models()
          .add(
              LibraryModel.prefab(
                  draft.freeModelId(),
                  name,
                  template(draft, new Copier(draft, draft.before()), root)));
    }
  }

  /**
   * Makes a template of a subtree, which becomes a placement of it. Returns the template's root.
   */
  static int template(Draft draft, Copier copier, int root) {
    Document document = draft.before();
    int template = copier.template(root);
    draft.nodes().copyTransform(template, Nodes.EMPTY, 0);
    document
        .nodes()
        .descend(
            Ids.of(root),
            node -> {
              int copy = copier.copyOf(node);
              draft.prefabs().set(node, copy < 0 ? -1 : root, copy);
              draft.setRecipe(node, null);
              draft.setKey(node, node == root ? document.scatters().keys().get(node) : -1);
              return true;
            });
    return template;
  }
}
