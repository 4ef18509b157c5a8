package dev.diorama.render.api;

/** How much work goes into a bake. */
public enum BakeQuality {
  /** What a software driver does in seconds. */
  PREVIEW,
  /** What a software driver does in about a minute. */
  DRAFT,
  /** What a fast GPU does in seconds. */
  FINAL
}
