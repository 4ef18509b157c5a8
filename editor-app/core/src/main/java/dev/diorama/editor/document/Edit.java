package dev.diorama.editor.document;

/** A command that needs nothing but the document. One that changes nothing is a query. */
public interface Edit extends Command, Change {
  @Override
  default String label() {
    return Command.title(this);
  }
}
