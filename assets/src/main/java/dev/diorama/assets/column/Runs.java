package dev.diorama.assets.column;

import java.util.BitSet;

/** A run-length encoding of which rows are copied to which, so that columns can copy blocks. */
public final class Runs {
  /** Sees one run: {@code count} rows from {@code source} on, which go to {@code target} on. */
  @FunctionalInterface
  public interface Visitor {
    void visit(int target, int source, int count);
  }

  /** A target, a source and a count for each run. */
  private final IntList runs = new IntList();

  private Runs() {}

  /** The rows from {@code firstTarget} on come from these. One that is negative stands for none. */
  public static Runs fromSources(int[] sources, int firstTarget) {
    Runs all = new Runs();
    split(sources, (index, source, count) -> all.add(firstTarget + index, source, count));
    return all;
  }

  /** The rows from 0 on go to these. One that is negative stands for none. */
  public static Runs toTargets(int[] targets) {
    Runs all = new Runs();
    split(targets, (index, target, count) -> all.add(target, index, count));
    return all;
  }

  /** Visits each stretch of the list that counts up: its index, its first item and its length. */
  private static void split(int[] rows, Visitor visitor) {
    for (int start = 0, end = 1; start < rows.length; start = end++) {
      if (rows[start] >= 0) {
        end = endOfRun(rows, start);
        visitor.visit(start, rows[start], end - start);
      }
    }
  }

  private static int endOfRun(int[] rows, int start) {
    int end = start + 1;
    while (end < rows.length && rows[end] == rows[end - 1] + 1) {
      end++;
    }
    return end;
  }

  private void add(int target, int source, int count) {
    runs.add(target);
    runs.add(source);
    runs.add(count);
  }

  /** Whether each of so many rows stays where it is. */
  public boolean isIdentity(int size) {
    return runs.isEmpty()
        ? size == 0
        : runs.size() == 3 && runs.get(0) == 0 && runs.get(1) == 0 && runs.get(2) == size;
  }

  /** Sets the targets of the sources that are set. */
  public void copy(BitSet sources, BitSet targets) {
    forEach((target, source, count) -> {
      BitSet run = sources.get(source, source + count);
      for (int from = run.nextSetBit(0), to; from >= 0; from = run.nextSetBit(to)) {
        to = run.nextClearBit(from);
        targets.set(target + from, target + to);
      }
    });
  }

  public void forEach(Visitor visitor) {
    for (int at = 0; at < runs.size(); at += 3) {
      visitor.visit(runs.get(at), runs.get(at + 1), runs.get(at + 2));
    }
  }
}
