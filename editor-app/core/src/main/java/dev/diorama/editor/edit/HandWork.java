package dev.diorama.editor.edit;

import dev.diorama.assets.column.IntColumn;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import java.util.BitSet;

/**
 * Notices which of a scatter's instances an edit has changed, so that no edit need know of them.
 */
final class HandWork {
  private HandWork() {}

  static void apply(Edit edit, Draft draft) {
    Document before = draft.before();
    edit.apply(draft);
    if (!edit.isByHand() || before.scatters().keys().equals(IntColumn.NONE)) {
      return;
    }
    Document after = draft.build();
    BitSet changed = before.nodes().moved(after.nodes());
    before.nodes().names().forEachChange(after.nodes().names(), changed::set);
    before.nodes().meshes().forEachChange(after.nodes().meshes(), changed::set);
    before.nodes().rests().forEachChange(after.nodes().rests(), changed::set);
    before.nodes().childLists().forEachChange(after.nodes().childLists(), changed::set);
    before.looks().forEachChange(after.looks(), changed::set);
    before
        .flags()
        .forEachChange(
            after.flags(), node -> changed.set(node, changed.get(node) || after.isDeleted(node)));
    changed.stream()
        .filter(node -> node < before.nodes().size())
        .map(before::whole)
        .filter(after.scatters()::isInstance)
        .forEach(instance -> draft.set(Flag.HAND_SET, instance, true));
  }
}
