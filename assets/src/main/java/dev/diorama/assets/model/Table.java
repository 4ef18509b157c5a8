package dev.diorama.assets.model;

import dev.diorama.assets.column.Column;
import java.util.Objects;
import java.util.stream.IntStream;

/** The entries of one kind. An entry's id is its row; removing one leaves its row vacant. */
public record Table(Column<Entry> entries, int size) {
  public static final Table EMPTY = new Table(Column.empty(), 0);

  public boolean has(int id) {
    return entries.get(id) != null;
  }

  public Entry get(int id) {
    return Objects.requireNonNull(entries.get(id), "no such entry");
  }

  /** The ids that are not vacant, in order. */
  public IntStream ids() {
    return IntStream.range(0, size).filter(this::has);
  }
}
