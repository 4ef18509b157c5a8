package dev.diorama.editor.viewport;

/** Whether levels of detail (LODs) are used. */
public enum LodMode {
  /** Every triangle is drawn. */
  FULL,
  /** Each mesh is drawn at the coarsest LOD that makes no visible difference. */
  VIEWPORT
}
