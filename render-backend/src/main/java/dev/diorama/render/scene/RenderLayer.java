package dev.diorama.render.scene;

/**
 * A render layer: the draw queue that a primitive goes in, in the order of drawing. Blended
 * primitives have one for each topology, because one indirect draw cannot mix them.
 */
public enum RenderLayer {
  OPAQUE(0),
  BLENDED_POINTS(1),
  BLENDED_LINES(2),
  BLENDED_TRIANGLES(3);

  private final int index;

  RenderLayer(int index) {
    this.index = index;
  }

  /** The component of a mesh's {@code layerEnds}. */
  public int index() {
    return index;
  }
}
