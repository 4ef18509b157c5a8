package dev.diorama.editor.edit;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Selection;

/** What undo brings back. */
public record State(Document document, Selection selection) {
  public State(Document document) {
    this(document, Selection.EMPTY);
  }

  public State after(Edit edit) {
    Draft draft = new Draft(document, selection);
    HandWork.apply(edit, draft);
    Refit.apply(document, draft);
    Document next = draft.build();
    boolean noneDeleted = next.flags().equals(document.flags());
    return new State(next, noneDeleted ? draft.selection() : draft.selection().living(next));
  }
}
