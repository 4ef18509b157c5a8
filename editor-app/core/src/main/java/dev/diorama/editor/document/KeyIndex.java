package dev.diorama.editor.document;

import dev.diorama.assets.column.LongColumn;
import dev.diorama.assets.column.LongIntMap;
import java.util.HashMap;
import java.util.Map;

/** Finds rows by key. It follows a document at the cost of what changed. For one thread. */
public final class KeyIndex {
  private static final class Table {
    LongColumn indexed = LongColumn.ZEROS;
    LongIntMap rows = new LongIntMap(0);
  }

  private final Map<EntityType, Table> tables = new HashMap<>();

  public KeyIndex() {}

  /** The row with this key, which may be deleted or vacant; -1 if there is none. */
  @SuppressWarnings("ReferenceEquality")
  public int find(Document document, EntityType type, long key) {
    Table table = tables.computeIfAbsent(type, _ -> new Table());
    LongColumn keys = document.rows(type).keys();
    if (keys != table.indexed) {
      // Drags and undo leave keys behind that no row has any more.
      if (table.rows.size() == 0 || table.rows.size() > 4L * document.size(type) + 100_000) {
        table.indexed = LongColumn.ZEROS;
        table.rows = new LongIntMap(document.size(type));
      }
      table.indexed.forEachChange(keys, row -> table.rows.put(keys.get(row), row));
      table.indexed = keys;
    }
    int row = table.rows.get(key);
    return key != 0 && row >= 0 && keys.get(row) == key ? row : -1;
  }
}
