package dev.diorama.editor.ui.library;

import dev.diorama.editor.ui.common.Words;
import java.util.function.Predicate;

/** A model or a texture on a shelf, by its id in the library. */
record Item(int id, String name, String category) {
  static Predicate<Item> matching(String query) {
    Predicate<String> matcher = Words.matcher(query);
    return item -> matcher.test(item.name());
  }
}
