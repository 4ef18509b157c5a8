package dev.diorama.editor.feature.hierarchy;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;

@Doc("Shows another of a file's scenes. The export's default scene stays as it was.")
public record ShowScene(@Doc(value = "Its place in the list, from 0.", min = 0) int scene)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    draft.showScene(Targets.require(draft.before(), EntityType.SCENE, scene));
    draft.select(Selection.EMPTY);
  }
}
