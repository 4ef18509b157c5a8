package dev.diorama.editor.viewport;

/** How many of a scene's triangles are drawn. */
public enum Detail {
  /** Every one. */
  FULL,
  /** As many as make a difference to the picture. */
  VIEWPORT
}
