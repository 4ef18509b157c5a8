package dev.diorama.editor.tool;

import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.Ray;
import org.joml.Vector2f;

/**
 * Where the pointer is in the picture that the user sees.
 *
 * @param extending whether a key is held that adds to the selection
 */
public record Pointer(Projection view, float x, float y, boolean extending) {
  /** A press that moves no further than this many pixels is a click. */
  private static final float CLICK_REACH = 4;

  public static Pointer atCentre(Projection view) {
    return new Pointer(view, view.width() / 2, view.height() / 2, false);
  }

  Ray ray() {
    return view.ray(x, y);
  }

  Vector2f position() {
    return new Vector2f(x, y);
  }

  boolean isNear(Pointer other) {
    return position().distance(other.position()) <= CLICK_REACH;
  }
}
