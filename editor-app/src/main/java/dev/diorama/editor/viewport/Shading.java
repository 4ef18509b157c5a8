package dev.diorama.editor.viewport;

/** How surfaces are coloured. */
public enum Shading {
  /** By the sun and the sky, and tone mapped. */
  LIT,
  /** In their base colour alone. */
  UNLIT
}
