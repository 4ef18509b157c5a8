package dev.diorama.editor.feature.hierarchy;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.NodeLinks;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.value.Doc;
import java.util.HashMap;
import java.util.Map;

@Doc("Makes plain groups of prefabs and recipes, which then follow nothing.")
public record Unpack(Targets nodes) implements Edit {
  @Override
  public void apply(Draft draft) {
    nodes.in(draft).forEach(root -> unpack(draft, root));
  }

  static void unpack(Draft draft, int root) {
    Document document = draft.before();
    if (document.prefabs().placement(root) == root) {
      Map<Integer, Integer> copies = new HashMap<>();
      document
          .nodes()
          .descend(
              Ids.of(root),
              node -> {
                if (document.prefabs().placement(node) == root) {
                  draft.nodes().setRest(node, NodeLinks.resolved(document, node));
                  // A prefab that was nested in this one stays a placement of its own.
                  int template = document.prefabs().original(node);
                  copies.put(template, node);
                  int inner = copies.getOrDefault(document.prefabs().placement(template), -1);
                  draft
                      .prefabs()
                      .set(node, inner, inner < 0 ? -1 : document.prefabs().original(template));
                }
                return true;
              });
      draft.origins().clear(root);
    }
    Recipes.remove(draft, root);
  }
}
