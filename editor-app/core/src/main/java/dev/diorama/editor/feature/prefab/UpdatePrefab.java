package dev.diorama.editor.feature.prefab;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.document.UnusedEntries;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;

@Doc(
    "Makes a prefab what one of its placements now is. The others follow, except in what has been changed in them.")
public record UpdatePrefab(
    @Doc(value = "The placement, or any node in it.", required = true) @Ref int node)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    int root = placement(document, node);
    new PrefabWriter(draft, root, document.placedModel(root)).write();
    UnusedEntries.applyAfterwards(document, draft);
  }

  /** The root of the placed prefab that holds a node. It refuses one that is in none. */
  static int placement(Document document, int node) {
    int root = document.whole(Targets.require(document, EntityType.NODE, node));
    if (document
        .library()
        .model(document.placedModel(root))
        .filter(LibraryModel::isPrefab)
        .isEmpty()) {
      throw new Refusal("%s is no part of a prefab.".formatted(NodeNames.of(document, node)));
    }
    return root;
  }
}
