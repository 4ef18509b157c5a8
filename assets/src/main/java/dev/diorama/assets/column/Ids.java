package dev.diorama.assets.column;

import static dev.diorama.assets.column.Chunked.MASK;
import static dev.diorama.assets.column.Chunked.ROWS;
import static dev.diorama.assets.column.Chunked.SHIFT;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable list of ids, such as a node's children. Appending shares all full chunks. */
public final class Ids {
  public static final Ids EMPTY = new Ids(new int[0][], 0);

  private final int[][] chunks;
  private final int size;

  private Ids(int[][] chunks, int size) {
    this.chunks = chunks;
    this.size = size;
  }

  public static Ids of(int... ids) {
    return EMPTY.plus(ids);
  }

  public static Ids of(IntStream ids) {
    return of(ids.toArray());
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public int get(int index) {
    return chunks[index >>> SHIFT][index & MASK];
  }

  public IntStream stream() {
    return IntStream.range(0, size).map(this::get);
  }

  public int[] toArray() {
    int[] all = new int[size];
    for (int index = 0; index < chunks.length; index++) {
      System.arraycopy(chunks[index], 0, all, index << SHIFT, chunks[index].length);
    }
    return all;
  }

  /** The ids that a function gives for these, without the negative ones. */
  public Ids mapped(IntUnaryOperator newId) {
    int[] ids = toArray();
    int kept = 0;
    for (int id : ids) {
      ids[kept] = newId.applyAsInt(id);
      kept += ids[kept] < 0 ? 0 : 1;
    }
    return of(kept == size ? ids : Arrays.copyOf(ids, kept));
  }

  public void forEach(IntConsumer action) {
    forEachApartFrom(EMPTY, action);
  }

  /** Whether the chunk that holds this place is the very same in {@code other}. */
  @SuppressWarnings("ReferenceEquality")
  public boolean shares(Ids other, int index) {
    return index < other.size && chunks[index >>> SHIFT] == other.chunks[index >>> SHIFT];
  }

  /** Visits each chunk's ids from the first that {@code other} does not have at the same place. */
  public void forEachApartFrom(Ids other, IntConsumer action) {
    for (int index = 0; index < chunks.length; index++) {
      int[] chunk = chunks[index];
      int first = index < other.chunks.length ? Arrays.mismatch(chunk, other.chunks[index]) : 0;
      for (int at = first; at >= 0 && at < chunk.length; at++) {
        action.accept(chunk[at]);
      }
    }
  }

  public Ids plus(int... more) {
    if (more.length == 0) {
      return this;
    }
    int total = size + more.length;
    int[][] grown = Arrays.copyOf(chunks, (total + MASK) >>> SHIFT);
    for (int at = size; at < total; ) {
      int index = at >>> SHIFT;
      int length = Math.min(ROWS, total - (index << SHIFT));
      grown[index] = index < chunks.length ? Arrays.copyOf(chunks[index], length) : new int[length];
      int count = length - (at & MASK);
      System.arraycopy(more, at - size, grown[index], at & MASK, count);
      at += count;
    }
    return new Ids(grown, total);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Ids ids && Arrays.deepEquals(chunks, ids.chunks);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(chunks);
  }

  @Override
  public String toString() {
    return Arrays.toString(toArray());
  }
}
