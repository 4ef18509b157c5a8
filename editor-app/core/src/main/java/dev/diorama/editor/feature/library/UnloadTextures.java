package dev.diorama.editor.feature.library;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;

@Doc(
    "Takes textures out of the library. A look or a material whose texture is gone simply has none.")
public record UnloadTextures(@Doc(required = true) @Ref(Kind.IMAGE) Ids textures) implements Edit {
  @Override
  public void apply(Draft draft) {
    textures.forEach(image -> {
      draft.model().set(Kind.IMAGE, Targets.require(draft.before(), EntityType.IMAGE, image), null);
      Library.IMAGE_SOURCE.set(draft, image, null);
    });
  }
}
