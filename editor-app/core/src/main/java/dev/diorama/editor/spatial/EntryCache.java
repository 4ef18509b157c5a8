package dev.diorama.editor.spatial;

import dev.diorama.assets.column.Column;
import dev.diorama.assets.model.Table;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;

/**
 * A value for each entry of a table, worked out when first asked for and kept for as long as the
 * entry stays the same. Any thread may ask.
 */
final class EntryCache<T> {
  private final Table table;
  private final Column<AtomicReference<T>> cells;

  EntryCache() {
    this(Table.EMPTY, Column.empty());
  }

  private EntryCache(Table table, Column<AtomicReference<T>> cells) {
    this.table = table;
    this.cells = cells;
  }

  EntryCache<T> update(Table next) {
    var fresh = cells.edit();
    table.entries().forEachChange(next.entries(), id -> fresh.set(id, new AtomicReference<>()));
    return new EntryCache<>(next, fresh.build());
  }

  T get(int id, IntFunction<T> derive) {
    AtomicReference<T> cell = Objects.requireNonNull(cells.get(id));
    T value = cell.get();
    if (value != null) {
      return value;
    }
    // Threads that meet the same large mesh wait for one result, instead of each making its own.
    synchronized (cell) {
      if (cell.get() == null) {
        cell.set(derive.apply(id));
      }
      return Objects.requireNonNull(cell.get());
    }
  }
}
