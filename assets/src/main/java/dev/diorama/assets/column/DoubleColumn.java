package dev.diorama.assets.column;

import java.util.Arrays;

/**
 * A fixed number of doubles per row. Callers read a row in place, at {@link #offset} in its chunk.
 */
public final class DoubleColumn extends Chunked<double[]> {
  private final int width;

  private DoubleColumn(double[][] chunks, double[] blank) {
    super(chunks, blank);
    width = blank.length / ROWS;
  }

  public static DoubleColumn filledWith(double... row) {
    double[] blank = new double[ROWS * row.length];
    for (int i = 0; i < blank.length; i++) {
      blank[i] = row[i % row.length];
    }
    return new DoubleColumn(new double[0][], blank);
  }

  public int width() {
    return width;
  }

  /** The storage that holds this row. It is shared, and must not be written. */
  public double[] chunk(int row) {
    return chunkOf(row);
  }

  public int offset(int row) {
    return (row & MASK) * width;
  }

  public double get(int row, int part) {
    return chunk(row)[offset(row) + part];
  }

  public Editor edit() {
    return new Editor(this);
  }

  @Override
  boolean same(double[] a, int atA, double[] b, int atB) {
    return equal(a, atA * width, b, atB * width, width);
  }

  /**
   * 0 and -0 are equal, and so are two NaNs. Rows are too short for a vectorised comparison to pay.
   */
  private static boolean equal(double[] a, int fromA, double[] b, int fromB, int width) {
    for (int i = 0; i < width; i++) {
      if (a[fromA + i] != b[fromB + i]
          && !(Double.isNaN(a[fromA + i]) && Double.isNaN(b[fromB + i]))) {
        return false;
      }
    }
    return true;
  }

  @Override
  int skipSame(double[] a, double[] b, int at, int end) {
    int same = Arrays.mismatch(a, at * width, end * width, b, at * width, end * width);
    return same < 0 ? end : at + same / width;
  }

  @Override
  long bytes(double[] chunk) {
    return 8L * chunk.length;
  }

  @Override
  void copy(double[] from, int atFrom, double[] to, int atTo, int count) {
    System.arraycopy(from, atFrom * width, to, atTo * width, count * width);
  }

  /** Makes the next version of a column. For one thread. */
  public static final class Editor {
    private final Draft<double[]> draft;
    private DoubleColumn built;

    private Editor(DoubleColumn from) {
      draft = new Draft<>(from, double[]::clone);
      built = from;
    }

    /** The storage that holds this row now, for reading. */
    public double[] chunk(int row) {
      return draft.read(row);
    }

    public void set(int row, double[] values, int from) {
      int at = built.offset(row);
      if (!equal(draft.read(row), at, values, from, built.width)) {
        System.arraycopy(values, from, draft.write(row), at, built.width);
      }
    }

    public double get(int row, int part) {
      return chunk(row)[built.offset(row) + part];
    }

    public void set(int row, int part, double value) {
      if (Double.compare(get(row, part), value) != 0) {
        draft.write(row)[built.offset(row) + part] = value;
      }
    }

    public void copy(int row, DoubleColumn from, int fromRow) {
      set(row, from.chunk(fromRow), from.offset(fromRow));
    }

    public void copy(int row, DoubleColumn from, int fromRow, int count) {
      draft.copy(row, from, fromRow, count);
    }

    public DoubleColumn build() {
      if (draft.touched()) {
        built = new DoubleColumn(draft.freeze(), built.blank());
      }
      return built;
    }
  }
}
