package dev.diorama.editor.edit;

import dev.diorama.editor.document.Draft;

/**
 * One undo step. It may be made on any thread and applied later, to whatever the document is by
 * then. If it throws a {@link dev.diorama.assets.Refusal}, nothing has changed.
 */
public interface Edit {
  /** What "Undo" is followed by. */
  String label();

  void apply(Draft draft);
}
