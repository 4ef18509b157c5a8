package dev.diorama.editor.feature.recipe;

import dev.diorama.editor.document.ColumnComponent;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.value.RecordType;

/** The component of one kind of recipe, on the group that it fills. */
public final class RecipeComponent<R extends Recipe> extends ColumnComponent<R> {
  public RecipeComponent(String member, Class<R> settings) {
    super(EntityType.NODE, member, () -> RecordType.of(settings), Scope.COPIED);
  }

  @Override
  public Reaction reaction() {
    return Regeneration.REACTION;
  }
}
