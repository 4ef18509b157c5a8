package dev.diorama.editor.feature.terrain;

/**
 * A rectangle of a terrain's grid points, with its last column and row. I counts along X, and J
 * along Z.
 */
record GridRange(int firstI, int firstJ, int lastI, int lastJ) {
  /** Takes one point. */
  @FunctionalInterface
  interface Visitor {
    void visit(int i, int j);
  }

  void forEach(Visitor visitor) {
    for (int j = firstJ; j <= lastJ; j++) {
      for (int i = firstI; i <= lastI; i++) {
        visitor.visit(i, j);
      }
    }
  }

  int size() {
    return (lastI - firstI + 1) * (lastJ - firstJ + 1);
  }

  /** A point's place in an array of the range. */
  int index(int i, int j) {
    return (j - firstJ) * (lastI - firstI + 1) + i - firstI;
  }

  GridRange within(GridRange other) {
    return new GridRange(
        Math.max(firstI, other.firstI),
        Math.max(firstJ, other.firstJ),
        Math.min(lastI, other.lastI),
        Math.min(lastJ, other.lastJ));
  }

  boolean intersects(GridRange other) {
    return firstI <= other.lastI
        && other.firstI <= lastI
        && firstJ <= other.lastJ
        && other.firstJ <= lastJ;
  }

  GridRange grown(int points) {
    return new GridRange(firstI - points, firstJ - points, lastI + points, lastJ + points);
  }

  /** The tiles that hold its points, as a range of their columns and rows. */
  GridRange tiles() {
    return new GridRange(
        firstI / TileMap.SIDE, firstJ / TileMap.SIDE, lastI / TileMap.SIDE, lastJ / TileMap.SIDE);
  }
}
