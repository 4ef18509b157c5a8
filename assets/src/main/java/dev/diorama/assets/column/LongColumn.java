package dev.diorama.assets.column;

import java.util.Arrays;
import java.util.function.IntToLongFunction;

/** A long per row. */
public final class LongColumn extends Chunked<long[]> {
  public static final LongColumn ZEROS = filledWith(0);

  private LongColumn(long[][] chunks, long[] blank) {
    super(chunks, blank);
  }

  private static LongColumn filledWith(long value) {
    long[] blank = new long[ROWS];
    Arrays.fill(blank, value);
    return new LongColumn(new long[0][], blank);
  }

  public long get(int row) {
    return chunkOf(row)[row & MASK];
  }

  public Editor edit() {
    return new Editor(this);
  }

  @Override
  boolean same(long[] a, int atA, long[] b, int atB) {
    return a[atA] == b[atB];
  }

  @Override
  long bytes(long[] chunk) {
    return 8L * ROWS;
  }

  @Override
  void copy(long[] from, int atFrom, long[] to, int atTo, int count) {
    System.arraycopy(from, atFrom, to, atTo, count);
  }

  /** Makes the next version of a column. For one thread. */
  public static final class Editor {
    private final Draft<long[]> draft;
    private LongColumn built;

    private Editor(LongColumn from) {
      draft = new Draft<>(from, long[]::clone);
      built = from;
    }

    public long get(int row) {
      return draft.read(row)[row & MASK];
    }

    public void set(int row, long value) {
      if (get(row) != value) {
        draft.write(row)[row & MASK] = value;
      }
    }

    /**
     * Fills each run of zeros between two rows with numbers that count up. {@code starts} is given
     * a run's length, and returns its first number.
     */
    public void countUpInGaps(int first, int end, IntToLongFunction starts) {
      for (int row = first; row < end; ) {
        int count = Math.min(ROWS - (row & MASK), end - row);
        countUpInGapsOfChunk(row, (row & MASK) + count, starts);
        row += count;
      }
    }

    private void countUpInGapsOfChunk(int row, int limit, IntToLongFunction starts) {
      long[] chunk = draft.read(row);
      for (int from = row & MASK, to; from < limit; from = to + 1) {
        to = from;
        while (to < limit && chunk[to] == 0) {
          to++;
        }
        if (to > from) {
          countUp(draft.write(row), from, to, starts.applyAsLong(to - from));
        }
      }
    }

    private static void countUp(long[] chunk, int from, int to, long start) {
      for (int at = from; at < to; at++) {
        chunk[at] = start + at - from;
      }
    }

    public void copy(int row, LongColumn from, int fromRow, int count) {
      draft.copy(row, from, fromRow, count);
    }

    public LongColumn build() {
      if (draft.touched()) {
        built = new LongColumn(draft.freeze(), built.blank());
      }
      return built;
    }
  }
}
