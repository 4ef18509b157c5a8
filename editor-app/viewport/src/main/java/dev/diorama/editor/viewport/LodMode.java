package dev.diorama.editor.viewport;

/** How many of a scene's triangles are drawn. */
public enum LodMode {
  /** Every one. */
  FULL,
  /** As many as make a difference to the picture. */
  VIEWPORT
}
