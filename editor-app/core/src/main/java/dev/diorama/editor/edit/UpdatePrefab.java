package dev.diorama.editor.edit;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.LibraryModel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes a prefab what one of its placements now is. The others follow, except in what the user has
 * changed in them.
 *
 * @param root the root of that placement
 */
public record UpdatePrefab(int root) implements Edit {
  @Override
  public String label() {
    return "Update prefab";
  }

  @Override
  public boolean isByHand() {
    return false;
  }

  @Override
  public void apply(Draft draft) {
    draft
        .before()
        .library()
        .modelAt(draft.before().prefabs().original(root))
        .ifPresent(old -> update(draft, old));
  }

  private void update(Draft draft, LibraryModel old) {
    Document document = draft.before();
    Copier copier = new Copier(draft, document);
    int template = MakePrefab.template(draft, copier, root);
    Map<Integer, Integer> successors = new HashMap<>();
    document.subtrees(Ids.of(root)).stream()
        .filter(node -> document.prefabs().placement(node) == root)
        .forEach(node -> successors.put(document.prefabs().original(node), copier.copyOf(node)));
    draft
        .models()
        .replaceAll(model ->
            model.id() == old.id() ? LibraryModel.prefab(old.id(), old.name(), template) : model);
    Rebuild rebuild = new Rebuild(draft, true);
    rebuild.apply(List.of(new TemplateMatch(rebuild.document(), old.root(), template, successors)));
  }
}
