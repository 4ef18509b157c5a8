package dev.diorama.assets.column;

/**
 * A fixed number of floats per row. Callers read a row in place, at {@link #offset} in its chunk.
 */
public final class FloatColumn extends Chunked<float[]> {
  private final int width;

  private FloatColumn(float[][] chunks, float[] blank) {
    super(chunks, blank);
    width = blank.length / ROWS;
  }

  public static FloatColumn filledWith(float... row) {
    float[] blank = new float[ROWS * row.length];
    for (int i = 0; i < blank.length; i++) {
      blank[i] = row[i % row.length];
    }
    return new FloatColumn(new float[0][], blank);
  }

  public int width() {
    return width;
  }

  /** The storage that holds this row. It is shared, and must not be written. */
  public float[] chunk(int row) {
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
  boolean same(float[] a, float[] b, int offset) {
    return equal(a, offset * width, b, offset * width, width);
  }

  /** By bits. Rows are too short for a vectorised comparison to pay. */
  private static boolean equal(float[] a, int fromA, float[] b, int fromB, int width) {
    for (int i = 0; i < width; i++) {
      if (Float.floatToRawIntBits(a[fromA + i]) != Float.floatToRawIntBits(b[fromB + i])) {
        return false;
      }
    }
    return true;
  }

  @Override
  long bytes(float[] chunk) {
    return 4L * chunk.length;
  }

  /** Makes the next version of a column. For one thread. */
  public static final class Editor {
    private final Draft<float[]> draft;
    private FloatColumn built;

    private Editor(FloatColumn from) {
      draft = new Draft<>(from, float[]::clone);
      built = from;
    }

    /** The storage that holds this row now, for reading. */
    public float[] chunk(int row) {
      return draft.read(row);
    }

    public void set(int row, float[] values, int from) {
      int at = built.offset(row);
      if (!equal(draft.read(row), at, values, from, built.width)) {
        System.arraycopy(values, from, draft.write(row), at, built.width);
      }
    }

    public void copy(int row, FloatColumn from, int fromRow) {
      set(row, from.chunk(fromRow), from.offset(fromRow));
    }

    public FloatColumn build() {
      if (draft.touched()) {
        built = new FloatColumn(draft.freeze(), built.blank());
      }
      return built;
    }
  }
}
