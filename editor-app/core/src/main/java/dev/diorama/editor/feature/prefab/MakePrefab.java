package dev.diorama.editor.feature.prefab;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.ModelDefinition;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.Group;
import dev.diorama.editor.value.Doc;

@Doc(
    "Groups nodes, and saves the group in the library. The group becomes the first placement. Answers with its key as `node`.")
public record MakePrefab(Targets nodes, @Doc(otherwise = "\"prefab\"") String name)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    if (nodes.in(draft).isEmpty()) {
      throw new Refusal("A prefab needs at least one node.");
    }
    int root = new Group(nodes, "").make(draft, name);
    draft.settle();
    int template = draft.nodes().add();
    draft.set(Flag.TEMPLATE, template, true);
    Library.DEFINITION.set(draft, template, ModelDefinition.ofPrefab(name));
    Library.placeLast(draft, template, 0);
    new PrefabWriter(draft, root, template).write();
    draft.made(root);
  }
}
