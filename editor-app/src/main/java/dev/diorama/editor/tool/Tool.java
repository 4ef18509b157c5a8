package dev.diorama.editor.tool;

import dev.diorama.editor.document.Selection;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import java.util.List;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/** What the primary button does in the viewport. */
public interface Tool {
  /** A line for the status bar. */
  String hint();

  Gesture press(Pointer pointer);

  /**
   * What to draw over a picture, back to front. It goes by the picture's own world, selection and
   * camera, which may be older than the editor's, so that the two never drift apart.
   *
   * @param hover where the pointer is, if it is over the picture
   */
  List<Mark> marks(World world, Selection selection, Projection view, @Nullable Vector2fc hover);
}
