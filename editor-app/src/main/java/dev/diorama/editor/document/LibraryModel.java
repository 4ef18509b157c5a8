package dev.diorama.editor.document;

import java.util.List;

/**
 * A model that can be placed.
 *
 * @param id stays the same through a reload
 * @param category the folders that it lay in within its kit, joined by slashes; may be empty
 * @param root the root of its template rows. It has no transform, and a placement is a copy of it.
 * @param sources its file, then that file's buffers; none for a model made by code
 */
public record LibraryModel(
    int id, String name, String category, int root, List<Source> sources, Baggage baggage) {}
