package dev.diorama.editor.document;

import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Spelling;

/**
 * Something that a user or a script asks for: a record of plain values with explicit targets. Its
 * name is its class's, unless its {@link Doc} has a label, and its components are its arguments.
 */
public interface Command {
  /** What the history calls it, such as "Add road". */
  static String title(Command command) {
    return Spelling.capitalised(Spelling.words(command.getClass().getSimpleName()));
  }
}
