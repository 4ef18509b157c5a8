package dev.diorama.assets.column;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;

/**
 * What all columns share. A column has no length: every row that was never written holds the
 * column's default and lies in one shared blank chunk, so a rarely used column costs nothing.
 *
 * @param <C> the storage of one chunk
 */
public abstract sealed class Chunked<C>
    permits Column, DoubleColumn, IntColumn, LongColumn, TextColumn {
  public static final int SHIFT = 10;
  public static final int ROWS = 1 << SHIFT;
  static final int MASK = ROWS - 1;

  private final C[] chunks;
  private final C blank;

  Chunked(C[] chunks, C blank) {
    this.chunks = chunks;
    this.blank = blank;
  }

  final C chunkOf(int row) {
    int index = row >>> SHIFT;
    return index < chunks.length ? chunks[index] : blank;
  }

  final C blank() {
    return blank;
  }

  /** Whether two chunks hold the same at these places. */
  abstract boolean same(C a, int atA, C b, int atB);

  /**
   * Passes over places from {@code at} at which two chunks are the same, and returns the next that
   * may differ, or {@code end}. Chunks of numbers are compared many places at a time.
   */
  int skipSame(C a, C b, int at, int end) {
    return at;
  }

  abstract long bytes(C chunk);

  /** Copies rows from one chunk to another. */
  abstract void copy(C from, int atFrom, C to, int atTo, int count);

  /** Visits, in order, the rows that differ in {@code other}. Shared chunks are not looked into. */
  public final void forEachChange(Chunked<C> other, IntConsumer changed) {
    forEachChange(other, Integer.MAX_VALUE, changed);
  }

  /** The same for the rows up to {@code end}. */
  public final void forEachChange(Chunked<C> other, int end, IntConsumer changed) {
    forEachChangedChunk(
        other,
        end,
        first -> {
          C mine = chunkOf(first);
          C theirs = other.chunkOf(first);
          int rows = Math.min(ROWS, end - first);
          for (int at = 0; at < rows; ) {
            if (same(mine, at, theirs, at)) {
              at = skipSame(mine, theirs, at + 1, rows);
            } else {
              changed.accept(first + at++);
            }
          }
        });
  }

  /** Visits the first row of each chunk, up to {@code end}, that {@code other} does not share. */
  @SuppressWarnings("ReferenceEquality")
  public final void forEachChangedChunk(Chunked<C> other, int end, IntConsumer action) {
    // It reads the arrays directly: every edit runs this, mostly before shares() has been inlined.
    C[] theirs = other.chunks;
    int stored = other == this ? 0 : Math.max(chunks.length, theirs.length);
    int count = Math.min(stored, Math.ceilDiv(end, ROWS));
    for (int index = 0; index < count; index++) {
      if ((index < chunks.length ? chunks[index] : blank)
          != (index < theirs.length ? theirs[index] : other.blank)) {
        action.accept(index << SHIFT);
      }
    }
  }

  /** Whether a row holds the same as one of another column. */
  public final boolean same(int row, Chunked<C> other, int otherRow) {
    return same(chunkOf(row), row & MASK, other.chunkOf(otherRow), otherRow & MASK);
  }

  public final boolean isDefault(int row) {
    C chunk = chunkOf(row);
    return same(chunk, row & MASK, blank, 0);
  }

  /** Visits, in order, the rows that do not hold the default. Blank chunks cost nothing. */
  public final void forEachRow(IntConsumer action) {
    forEachRow(0, chunks.length << SHIFT, action);
  }

  /** The same for the rows from {@code first} up to {@code end}. */
  @SuppressWarnings("ReferenceEquality")
  public final void forEachRow(int first, int end, IntConsumer action) {
    for (int start = first; start < end; start = (start | MASK) + 1) {
      C chunk = chunkOf(start);
      if (chunk != blank) {
        forEachRow(chunk, start, Math.min(end, (start | MASK) + 1), action);
      }
    }
  }

  private void forEachRow(C chunk, int first, int end, IntConsumer action) {
    for (int row = first; row < end; row++) {
      if (!same(chunk, row & MASK, blank, 0)) {
        action.accept(row);
      }
    }
  }

  /** Whether the chunk that holds {@code row} is the very same in {@code other}. */
  @SuppressWarnings("ReferenceEquality")
  public final boolean shares(Chunked<C> other, int row) {
    return chunkOf(row) == other.chunkOf(row);
  }

  /** The memory that this column holds and {@code other} does not. */
  public final long bytesApartFrom(Chunked<C> other) {
    long total = 0;
    for (int index = 0; index < chunks.length; index++) {
      total += shares(other, index << SHIFT) ? 0 : bytes(chunks[index]);
    }
    return total;
  }

  /** The chunks of a column being edited. Each is copied when it is first written. */
  static final class Draft<C> {
    private final C blank;
    private final UnaryOperator<C> copy;
    private final BitSet owned = new BitSet();
    private C[] chunks;
    private boolean spineOwned;

    /** The owned chunk that was last written, or -1. Most edits write their rows in order. */
    private int lastWritten = -1;

    Draft(Chunked<C> from, UnaryOperator<C> copy) {
      this.blank = from.blank;
      this.copy = copy;
      this.chunks = from.chunks;
    }

    C read(int row) {
      int index = row >>> SHIFT;
      return index < chunks.length ? chunks[index] : blank;
    }

    C write(int row) {
      int index = row >>> SHIFT;
      if (index != lastWritten) {
        own(index);
      }
      return chunks[index];
    }

    /**
     * Copies a run of rows, a chunk's worth at a time. A chunk that is copied whole is shared, and
     * blank chunks stay blank.
     */
    @SuppressWarnings("ReferenceEquality")
    void copy(int row, Chunked<C> from, int fromRow, int count) {
      for (int done = 0; done < count; ) {
        int target = row + done;
        int source = fromRow + done;
        int length = Math.min(count - done, ROWS - Math.max(target & MASK, source & MASK));
        C chunk = from.chunkOf(source);
        if (length == ROWS && chunk != read(target)) {
          replace(target >>> SHIFT, chunk);
          owned.clear(target >>> SHIFT);
          lastWritten = -1;
        } else if (length < ROWS && (chunk != blank || read(target) != blank)) {
          from.copy(chunk, source & MASK, write(target), target & MASK, length);
        }
        done += length;
      }
    }

    private void own(int index) {
      if (!owned.get(index)) {
        replace(index, copy.apply(read(index << SHIFT)));
        owned.set(index);
      }
      lastWritten = index;
    }

    private void replace(int index, C chunk) {
      int length = chunks.length;
      if (!spineOwned || index >= length) {
        chunks = Arrays.copyOf(chunks, index < length ? length : index + 1 + index / 8);
        Arrays.fill(chunks, length, chunks.length, blank);
        spineOwned = true;
      }
      chunks[index] = chunk;
    }

    boolean touched() {
      return spineOwned;
    }

    /** Gives the chunks away. Editing may go on, and copies them again. */
    C[] freeze() {
      owned.clear();
      lastWritten = -1;
      spineOwned = false;
      return chunks;
    }
  }
}
