package dev.diorama.editor.document;

import dev.diorama.assets.column.DoubleColumn;
import dev.diorama.assets.column.LongColumn;

/**
 * The keys of one entity type's rows.
 *
 * @param order a number by which a node sorts among its siblings, and any other row among all of
 *     its type. It stays as it is when others come and go, so a file's other records do too.
 */
record RowKeys(int size, LongColumn keys, DoubleColumn order) {
  static final RowKeys NONE = new RowKeys(0, LongColumn.ZEROS, DoubleColumn.filledWith(Double.NaN));

  /** Makes the next version. For one thread. */
  static final class Editor {
    final LongColumn.Editor keys;
    final DoubleColumn.Editor order;
    int size;
    RowKeys built;

    Editor(RowKeys from) {
      keys = from.keys.edit();
      order = from.order.edit();
      size = from.size;
      built = from;
    }

    RowKeys build() {
      RowKeys next = new RowKeys(size, keys.build(), order.build());
      built = next.equals(built) ? built : next;
      return built;
    }
  }
}
