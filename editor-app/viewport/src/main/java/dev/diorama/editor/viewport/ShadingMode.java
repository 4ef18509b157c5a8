package dev.diorama.editor.viewport;

/** How surfaces are coloured. */
public enum ShadingMode {
  /** By the environment and the lights, and tone mapped. */
  LIT,
  /** In their base colour alone. */
  UNLIT,
  /** Not at all: only their triangles' edges show. */
  WIREFRAME,
  /** By the direction that they face in the world, normal maps included. */
  NORMALS,
  /** By squares in the base colour's UVs. */
  UV_CHECKER,
  /** By the path tracer, with light that bounces. */
  TRACED
}
