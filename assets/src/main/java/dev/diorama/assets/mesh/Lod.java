package dev.diorama.assets.mesh;

/**
 * A level of detail: fewer triangles over a geometry's own vertices. Nobody writes to the array.
 *
 * @param error how far it may stray from the original, in the geometry's units
 */
@SuppressWarnings("ArrayRecordComponent")
public record Lod(int[] indices, float error) {
  /** No geometry has more levels, apart from its original. */
  public static final int MAX_LEVELS = 15;
}
