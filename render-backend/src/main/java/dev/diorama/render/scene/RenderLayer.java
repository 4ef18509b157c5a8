package dev.diorama.render.scene;

/**
 * A render layer: how and when a primitive is drawn, in the order of drawing. All but the first are
 * drawn by the forward pass, with one pipeline each.
 */
public enum RenderLayer {
  /**
   * Opaque and masked triangles, which hide all that is behind them and so can go through the
   * visibility buffer.
   */
  OPAQUE,
  LINES,
  POINTS,
  TRANSMISSIVE,
  BLENDED_POINTS,
  BLENDED_LINES,
  BLENDED_TRIANGLES;

  /** Its number in shaders. */
  @SuppressWarnings("EnumOrdinal")
  public int index() {
    return ordinal();
  }

  public boolean isBlended() {
    return compareTo(BLENDED_POINTS) >= 0;
  }
}
