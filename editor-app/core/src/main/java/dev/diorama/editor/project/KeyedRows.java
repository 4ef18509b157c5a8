package dev.diorama.editor.project;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.column.LongIntMap;
import dev.diorama.assets.column.Runs;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Keys;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntSupplier;

/**
 * The rows of one type that a stored text has named so far. A row is added when its key is first
 * met, which may be in a reference before its record.
 */
final class KeyedRows {
  private final EntityType type;
  private final Draft draft;
  private final LongIntMap byKey = new LongIntMap(0);
  private final BitSet defined = new BitSet();
  private final IntColumn.Editor firstLines = IntColumn.ZEROS.edit();
  private final Map<Component<?>, BitSet> given = new HashMap<>();

  KeyedRows(EntityType type, Draft draft) {
    this.type = type;
    this.draft = draft;
  }

  /** -1 if the key has not been met. */
  int find(long key) {
    return byKey.get(key);
  }

  /** The row for a reference on this line. */
  int refer(long key, IntSupplier line) {
    int row = byKey.get(key);
    if (row < 0) {
      row = add(key);
      firstLines.set(row, line.getAsInt());
    }
    return row;
  }

  /** The row for a record. It refuses a second one with the same key. */
  int define(long key) {
    int known = byKey.get(key);
    int row = known < 0 ? add(key) : known;
    if (defined.get(row)) {
      throw new Refusal(
          "there is another %s with the key %s.".formatted(type.name(), Keys.text(key)));
    }
    defined.set(row);
    return row;
  }

  private int add(long key) {
    int row = draft.add(type);
    draft.setKey(type, row, key);
    byKey.put(key, row);
    return row;
  }

  int size() {
    return byKey.size();
  }

  /** The rows that have a record. The others were only referred to. The set is live. */
  BitSet defined() {
    return defined;
  }

  /** The line that named a row before any record of it, or 0. */
  int firstLine(int row) {
    return firstLines.get(row);
  }

  /** The rows whose records have this component. The set is live. */
  BitSet given(Component<?> component) {
    return given.computeIfAbsent(component, _ -> new BitSet());
  }

  /**
   * Adds the rows of the text that follows, without their components, and returns the row here for
   * each of them.
   *
   * @param keys the document that has their keys
   * @param linesBefore how many lines come before that text
   */
  int[] append(KeyedRows more, Document keys, int linesBefore) {
    int[] rows = new int[more.size()];
    for (int theirs = 0; theirs < rows.length; theirs++) {
      long key = keys.key(type, theirs);
      int line = more.firstLine(theirs);
      rows[theirs] = more.defined.get(theirs) ? define(key) : refer(key, () -> linesBefore + line);
    }
    Runs runs = Runs.toTargets(rows);
    more.given.forEach((component, theirs) -> runs.copy(theirs, given(component)));
    return rows;
  }
}
