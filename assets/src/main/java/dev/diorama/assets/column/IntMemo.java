package dev.diorama.assets.column;

import java.util.function.IntFunction;

/** Works a function out once for each row that is asked about, with no boxing. For one thread. */
public final class IntMemo<V> {
  private final Column.Editor<V> known = Column.<V>empty().edit();
  private final IntFunction<V> work;

  public IntMemo(IntFunction<V> work) {
    this.work = work;
  }

  public V get(int row) {
    V result = known.get(row);
    if (result == null) {
      result = work.apply(row);
      known.set(row, result);
    }
    return result;
  }
}
