package dev.diorama.render.scene;

/** What a draw queue draws. See culling.glsl. */
public enum QueueContent {
  /** The opaque layer. */
  OPAQUE,
  /** Every layer of the selected nodes. */
  SELECTED,
  /**
   * Every layer but the opaque one. Only this queue leaves the opaque primitives out of its items.
   */
  FORWARD,
  /** For a view whose surfaces are there already. */
  NOTHING
}
