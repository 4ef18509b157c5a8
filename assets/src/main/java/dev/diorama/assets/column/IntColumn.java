package dev.diorama.assets.column;

import java.util.Arrays;

/** An int per row. */
public final class IntColumn extends Chunked<int[]> {
  public static final IntColumn ZEROS = filledWith(0);

  /** For ids: -1 stands for none. */
  public static final IntColumn NONE = filledWith(-1);

  private IntColumn(int[][] chunks, int[] blank) {
    super(chunks, blank);
  }

  private static IntColumn filledWith(int value) {
    int[] blank = new int[ROWS];
    Arrays.fill(blank, value);
    return new IntColumn(new int[0][], blank);
  }

  public int get(int row) {
    return chunkOf(row)[row & MASK];
  }

  public Editor edit() {
    return new Editor(this);
  }

  @Override
  boolean same(int[] a, int atA, int[] b, int atB) {
    return a[atA] == b[atB];
  }

  @Override
  int skipSame(int[] a, int[] b, int at, int end) {
    int same = Arrays.mismatch(a, at, end, b, at, end);
    return same < 0 ? end : at + same;
  }

  @Override
  long bytes(int[] chunk) {
    return 4L * ROWS;
  }

  @Override
  void copy(int[] from, int atFrom, int[] to, int atTo, int count) {
    System.arraycopy(from, atFrom, to, atTo, count);
  }

  /** Makes the next version of a column. For one thread. */
  public static final class Editor {
    private final Draft<int[]> draft;
    private IntColumn built;

    private Editor(IntColumn from) {
      draft = new Draft<>(from, int[]::clone);
      built = from;
    }

    public int get(int row) {
      return draft.read(row)[row & MASK];
    }

    public void set(int row, int value) {
      if (get(row) != value) {
        draft.write(row)[row & MASK] = value;
      }
    }

    public void copy(int row, IntColumn from, int fromRow, int count) {
      draft.copy(row, from, fromRow, count);
    }

    public IntColumn build() {
      if (draft.touched()) {
        built = new IntColumn(draft.freeze(), built.blank());
      }
      return built;
    }
  }
}
