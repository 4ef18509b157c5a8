package dev.diorama.editor.document;

import java.util.List;

/**
 * A model or a prefab that can be placed.
 *
 * @param root the root of its template rows, and its id. It has no transform.
 */
public record LibraryModel(int root, ModelDefinition definition, GltfPassthrough passthrough) {
  public String name() {
    return definition.name();
  }

  public String category() {
    return definition.category();
  }

  public boolean isPrefab() {
    return definition.prefab();
  }

  public List<Source> sources() {
    return definition.sources();
  }
}
