package dev.diorama.editor.ui.library;

import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.ui.common.Formatting;
import java.util.function.Predicate;

/** A model, a texture or a material on a shelf, by its id in the library. */
record Item(int id, String name, String category) {
  static Item of(LibraryModel model) {
    return new Item(model.id(), Formatting.oneLine(model.name()), model.category());
  }

  static Predicate<Item> matching(String query) {
    Predicate<String> matcher = Formatting.matcher(query);
    return item -> matcher.test(item.name());
  }
}
