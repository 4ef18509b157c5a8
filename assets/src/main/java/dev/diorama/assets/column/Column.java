package dev.diorama.assets.column;

import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An immutable value, or none, per row. Rows count as changed when they are not identical. */
public final class Column<T> extends Chunked<@Nullable Object[]> {
  private static final Column<?> EMPTY = new Column<>(new Object[0][], new Object[ROWS]);

  private Column(@Nullable Object[][] chunks, @Nullable Object[] blank) {
    super(chunks, blank);
  }

  @SuppressWarnings("unchecked")
  public static <T> Column<T> empty() {
    return (Column<T>) EMPTY;
  }

  @SuppressWarnings("unchecked")
  public @Nullable T get(int row) {
    return (T) chunkOf(row)[row & MASK];
  }

  /**
   * Visits the rows that differ in {@code other}, and whose value passes a test on either side.
   * Neighbouring rows mostly share their values, which are then tested once.
   */
  @SuppressWarnings({"ReferenceEquality", "unchecked"})
  public void forEachChange(Column<T> other, Predicate<T> matters, IntConsumer changed) {
    forEachChangedChunk(
        other,
        Integer.MAX_VALUE,
        first -> {
          @Nullable Object[] mine = chunkOf(first);
          @Nullable Object[] theirs = other.chunkOf(first);
          boolean passes = false;
          for (int at = 0; at < ROWS; at++) {
            T was = (T) mine[at];
            T now = (T) theirs[at];
            if (at == 0 || was != mine[at - 1] || now != theirs[at - 1]) {
              passes =
                  was != now
                      && ((was != null && matters.test(was)) || (now != null && matters.test(now)));
            }
            if (passes) {
              changed.accept(first + at);
            }
          }
        });
  }

  public Editor<T> edit() {
    return new Editor<>(this);
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  boolean same(@Nullable Object[] a, int atA, @Nullable Object[] b, int atB) {
    return a[atA] == b[atB];
  }

  @Override
  long bytes(@Nullable Object[] chunk) {
    return 4L * ROWS;
  }

  @Override
  void copy(@Nullable Object[] from, int atFrom, @Nullable Object[] to, int atTo, int count) {
    System.arraycopy(from, atFrom, to, atTo, count);
  }

  /** Makes the next version of a column. For one thread. */
  public static final class Editor<T> {
    private final Draft<@Nullable Object[]> draft;
    private Column<T> built;

    private Editor(Column<T> from) {
      draft = new Draft<>(from, chunk -> chunk.clone());
      built = from;
    }

    @SuppressWarnings("unchecked")
    public @Nullable T get(int row) {
      return (T) draft.read(row)[row & MASK];
    }

    @SuppressWarnings("ReferenceEquality")
    public void set(int row, @Nullable T value) {
      if (get(row) != value) {
        draft.write(row)[row & MASK] = value;
      }
    }

    public void copy(int row, Column<T> from, int fromRow, int count) {
      draft.copy(row, from, fromRow, count);
    }

    public Column<T> build() {
      if (draft.touched()) {
        built = new Column<>(draft.freeze(), built.blank());
      }
      return built;
    }
  }
}
