package dev.diorama.assets.model;

import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.IntList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;

/**
 * A hash index of one table's entries by their content. It is handed on from one version of the
 * table to the next, so that appending a file costs what the file has, and not what the table has.
 */
public final class EntryIndex {
  /** An index holds no entry, so it goes when its version of the table does. */
  private static final Map<Column<Entry>, EntryIndex> BY_VERSION =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Map<Integer, IntList> rowsByHash = new HashMap<>();
  private int indexedRows;

  private EntryIndex() {}

  /** The index of this table, for the caller alone. */
  public static EntryIndex take(Table table) {
    return Objects.requireNonNullElseGet(BY_VERSION.remove(table.entries()), EntryIndex::new);
  }

  /**
   * Leaves it for whoever takes this version of the table next, which may only have gained rows.
   */
  public void handOn(Table table) {
    if (table.ids().findAny().isPresent()) {
      BY_VERSION.put(table.entries(), this);
    }
  }

  /** The first row whose entry is equal to this one, which is appended if there is none. */
  int findOrAdd(ModelEditor model, Kind kind, Entry entry) {
    int row = find(model, kind, entry);
    return row >= 0 ? row : model.add(kind, entry);
  }

  /** The same, or -1. */
  public int find(ModelEditor model, Kind kind, Entry entry) {
    for (; indexedRows < model.size(kind); indexedRows++) {
      Entry known = model.get(kind, indexedRows);
      if (known != null) {
        rowsByHash.computeIfAbsent(content(known).hashCode(), _ -> new IntList()).add(indexedRows);
      }
    }
    Entry wanted = content(entry);
    IntList rows = rowsByHash.getOrDefault(wanted.hashCode(), new IntList());
    for (int i = 0; i < rows.size(); i++) {
      if (content(Objects.requireNonNull(model.get(kind, rows.get(i)))).equals(wanted)) {
        return rows.get(i);
      }
    }
    return -1;
  }

  /** One picture is one texture, whatever each file calls it. */
  private static Entry content(Entry entry) {
    return entry.bytes() == null
        ? entry
        : entry.with(entry.json().without("name", "uri", "mimeType"));
  }
}
