package dev.diorama.editor.edit;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Draft;

/**
 * Takes textures out of the library. No node is touched: a look or a material whose image is gone
 * simply has none.
 */
public record UnloadImages(Ids images) implements Edit {
  @Override
  public String label() {
    return "Unload";
  }

  @Override
  public void apply(Draft draft) {
    images.forEach(image -> {
      draft.model().set(Kind.IMAGE, image, null);
      draft.setImageSource(image, null);
    });
  }
}
