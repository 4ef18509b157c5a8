package dev.diorama.assets.column;

/** Cuts a list of rows into runs of neighbours, which columns copy as blocks. */
public final class Runs {
  /** Sees one run: {@code count} items from index {@code at}, which count up from {@code first}. */
  @FunctionalInterface
  public interface Visitor {
    void visit(int at, int first, int count);
  }

  private Runs() {}

  /** Passes over the negative items, which stand for no row. */
  public static void forEach(int[] rows, Visitor visitor) {
    for (int at = 0, end = 0; at < rows.length; at = end) {
      end = endOfRun(rows, at);
      if (rows[at] >= 0) {
        visitor.visit(at, rows[at], end - at);
      }
    }
  }

  private static int endOfRun(int[] rows, int start) {
    int end = start + 1;
    while (end < rows.length && rows[start] >= 0 && rows[end] == rows[end - 1] + 1) {
      end++;
    }
    return end;
  }
}
