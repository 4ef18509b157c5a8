import org.jspecify.annotations.NullMarked;

/** From a document, through the renderer, to a picture. It knows no JavaFX. */
@NullMarked
module dev.diorama.editor.viewport {
  requires transitive dev.diorama.editor.core;
  requires dev.diorama.render;

  exports dev.diorama.editor.viewport;
}
