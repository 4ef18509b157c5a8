package dev.diorama.editor.document;

import dev.diorama.assets.column.LongColumn;
import dev.diorama.assets.column.LongIntMap;
import org.jspecify.annotations.Nullable;

/** Finds rows by key. It follows a document at the cost of what changed. For one thread. */
public final class KeyIndex {
  private static final class Table {
    LongColumn indexed = LongColumn.ZEROS;
    LongIntMap rows = new LongIntMap(0);
    int sizedFor;
  }

  private final @Nullable Table[] tables = new @Nullable Table[EntityType.ALL.size()];

  public KeyIndex() {}

  /** The row with this key, which may be deleted or vacant; -1 if there is none. */
  @SuppressWarnings("ReferenceEquality")
  public int find(Document document, EntityType type, long key) {
    Table table = table(type);
    LongColumn keys = document.rows(type).keys();
    if (keys != table.indexed) {
      // Drags and undo leave keys behind that no row has any more. And a map is filled sooner than
      // it is grown many times over.
      if (table.rows.size() == 0
          || document.size(type) > 8L * table.sizedFor
          || table.rows.size() > 4L * document.size(type) + 100_000) {
        table.indexed = LongColumn.ZEROS;
        table.sizedFor = document.size(type);
        table.rows = new LongIntMap(table.sizedFor);
      }
      table.indexed.forEachChange(keys, row -> table.rows.put(keys.get(row), row));
      table.indexed = keys;
    }
    int row = table.rows.get(key);
    return key != 0 && row >= 0 && keys.get(row) == key ? row : -1;
  }

  /** Made when first asked for, since every draft has an index and most never use it. */
  private Table table(EntityType type) {
    Table table = tables[type.index()];
    if (table == null) {
      table = new Table();
      tables[type.index()] = table;
    }
    return table;
  }
}
