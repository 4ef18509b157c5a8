package dev.diorama.editor.document;

import java.util.List;
import java.util.Map;

/**
 * A model that can be placed.
 *
 * @param id stays the same through a reload
 * @param category the folders that it lay in within its kit, joined by slashes; may be empty
 * @param root the root of its template rows. It has no transform, and a placement is a copy of it.
 * @param sources its file, then that file's buffers; none for a model made by code
 * @param images for the hash of each of its file's images, the library texture that it became. A
 *     texture that the user has replaced stays replaced through a reload.
 */
public record LibraryModel(
    int id,
    String name,
    String category,
    int root,
    List<Source> sources,
    Map<String, Integer> images,
    Baggage baggage) {
  public LibraryModel withSources(List<Source> others) {
    return new LibraryModel(id, name, category, root, others, images, baggage);
  }

  LibraryModel withRows(int otherRoot, Baggage otherBaggage) {
    return new LibraryModel(id, name, category, otherRoot, sources, images, otherBaggage);
  }
}
