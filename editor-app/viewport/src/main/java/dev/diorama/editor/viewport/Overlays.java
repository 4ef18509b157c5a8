package dev.diorama.editor.viewport;

/**
 * What the editor draws that is no part of the scene.
 *
 * @param scale the window's render scale, by which lines are widened
 */
public record Overlays(boolean grid, boolean outline, float scale) {
  public static final Overlays NONE = new Overlays(false, false, 1);
}
