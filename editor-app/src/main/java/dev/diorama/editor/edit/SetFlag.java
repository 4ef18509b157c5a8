package dev.diorama.editor.edit;

import dev.diorama.assets.column.IntColumn;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Selection;
import java.util.BitSet;

/** Hides, shows, locks or unlocks these nodes. */
public record SetFlag(String label, Selection nodes, Flag flag, boolean on) implements Edit {
  public static SetFlag hide(Selection nodes, boolean hidden) {
    return new SetFlag(hidden ? "Hide" : "Show", nodes, Flag.HIDDEN, hidden);
  }

  public static SetFlag lock(Selection nodes, boolean locked) {
    return new SetFlag(locked ? "Lock" : "Unlock", nodes, Flag.LOCKED, locked);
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
