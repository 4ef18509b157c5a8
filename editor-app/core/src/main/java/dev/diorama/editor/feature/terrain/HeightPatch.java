package dev.diorama.editor.feature.terrain;

import org.joml.Vector3d;

/** A copy of the heights in a range and just around it, for reading each many times. */
final class HeightPatch {
  private final GridRange range;
  private final float[] heights;
  private final double cellX;
  private final double cellZ;

  HeightPatch(Heightfield field, GridRange inner) {
    range = inner.grown(1).within(field.terrain.points());
    heights = new float[range.size()];
    cellX = field.terrain.cellX();
    cellZ = field.terrain.cellZ();
    int at = 0;
    for (int j = range.firstJ(); j <= range.lastJ(); j++) {
      for (int i = range.firstI(); i <= range.lastI(); i++) {
        heights[at++] = field.sample(i, j);
      }
    }
  }

  float height(int i, int j) {
    return heights[range.index(i, j)];
  }

  /** By central differences, and not a unit long: its Y is 1. */
  Vector3d normal(int i, int j, Vector3d dest) {
    int left = Math.max(i - 1, range.firstI());
    int right = Math.min(i + 1, range.lastI());
    int top = Math.max(j - 1, range.firstJ());
    int bottom = Math.min(j + 1, range.lastJ());
    return dest.set(
        (height(left, j) - height(right, j)) / ((right - left) * cellX),
        1,
        (height(i, top) - height(i, bottom)) / ((bottom - top) * cellZ));
  }
}
