package dev.diorama.editor.edit;

import dev.diorama.assets.column.IntColumn;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Selection;
import java.util.BitSet;

/** Hides, locks or omits these nodes, or ends that. */
public record SetFlag(String label, Selection nodes, Flag flag, boolean on) implements Edit {
  public static SetFlag hide(Selection nodes, boolean hidden) {
    return new SetFlag(hidden ? "Hide" : "Show", nodes, Flag.HIDDEN, hidden);
  }

  public static SetFlag lock(Selection nodes, boolean locked) {
    return new SetFlag(locked ? "Lock" : "Unlock", nodes, Flag.LOCKED, locked);
  }

  public static SetFlag omit(Selection nodes, boolean omitted) {
    return new SetFlag(omitted ? "Do not export" : "Export", nodes, Flag.NOT_EXPORTED, omitted);
  }

  /** The live nodes that have a flag: for showing or unlocking all, or ending an isolation. */
  public static Selection having(Document document, Flag flag) {
    BitSet found = new BitSet();
    document
        .flags()
        .forEachChange(
            IntColumn.ZEROS,
            node -> found.set(node, document.is(flag, node) && document.isLive(node)));
    return Selection.of(found);
  }

  @Override
  public void apply(Draft draft) {
    nodes.stream().forEach(node -> draft.set(flag, node, on));
  }
}
