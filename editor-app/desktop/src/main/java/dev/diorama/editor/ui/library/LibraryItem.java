package dev.diorama.editor.ui.library;

import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.value.Spelling;
import java.util.Comparator;
import java.util.function.Predicate;

/** A model, a texture or a material by its id in the library. */
record LibraryItem(int id, String name, String category) {
  static LibraryItem of(LibraryModel model) {
    return new LibraryItem(model.root(), Formatting.oneLine(model.name()), model.category());
  }

  static Predicate<LibraryItem> matching(String query) {
    Predicate<String> matcher = Formatting.matcher(query);
    return item -> matcher.test(item.name());
  }

  /** Exact matches, then names that begin with the query. */
  static Comparator<LibraryItem> bestFirst(String query) {
    String wanted = Spelling.words(query.strip());
    return Comparator.comparingInt(item ->
        wanted.isEmpty() || Spelling.words(item.name()).equals(wanted)
            ? 0
            : Spelling.words(item.name()).startsWith(wanted) ? 1 : 2);
  }
}
