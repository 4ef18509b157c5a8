package dev.diorama.assets.column;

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

  public boolean isDefault(int row) {
    return same(chunkOf(row), blank(), row & MASK);
  }

  public boolean same(int row, int otherRow) {
    return equal(chunk(row), offset(row), chunk(otherRow), offset(otherRow), width);
  }

  public Editor edit() {
    return new Editor(this);
  }

  @Override
  boolean same(double[] a, double[] b, int offset) {
    return equal(a, offset * width, b, offset * width, width);
  }

  /** By bits. Rows are too short for a vectorised comparison to pay. */
  private static boolean equal(double[] a, int fromA, double[] b, int fromB, int width) {
    for (int i = 0; i < width; i++) {
      if (Double.doubleToRawLongBits(a[fromA + i]) != Double.doubleToRawLongBits(b[fromB + i])) {
        return false;
      }
    }
    return true;
  }

  @Override
  long bytes(double[] chunk) {
    return 8L * chunk.length;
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

    public void copy(int row, DoubleColumn from, int fromRow) {
      set(row, from.chunk(fromRow), from.offset(fromRow));
    }

    public DoubleColumn build() {
      if (draft.touched()) {
        built = new DoubleColumn(draft.freeze(), built.blank());
      }
      return built;
    }
  }
}
