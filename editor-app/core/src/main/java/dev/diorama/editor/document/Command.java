package dev.diorama.editor.document;

import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Spelling;

/**
 * Something that a user or a script asks for: a record of plain values with explicit targets. Its
 * name is its class's, and its components, with their {@link Doc}, are its arguments.
 */
public interface Command {
  /** The command's name as a sentence begins, for menus and the history. */
  static String title(Command command) {
    return title(command.getClass());
  }

  /** Its class's name, unless its {@link Doc} has a label. */
  static String title(Class<? extends Command> type) {
    Doc doc = type.getAnnotation(Doc.class);
    return doc != null && !doc.label().isEmpty()
        ? doc.label()
        : Spelling.capitalised(Spelling.words(type.getSimpleName()));
  }
}
