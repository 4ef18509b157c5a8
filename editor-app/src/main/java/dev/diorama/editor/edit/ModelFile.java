package dev.diorama.editor.edit;

import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Merge;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.Baggage;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Source;
import java.util.List;
import java.util.Map;

/**
 * A model that has been read and waits to enter a document.
 *
 * @param sources as in {@link dev.diorama.editor.document.LibraryModel}
 * @param imageSources by the model's image ids
 */
public record ModelFile(
    String name,
    String category,
    Model model,
    List<Source> sources,
    Map<Integer, Source> imageSources) {
  /** A model made by code. */
  public ModelFile(String name, String category, Model model) {
    this(name, category, model, List.of(), Map.of());
  }

  /** Adds the model's nodes and entries to a draft, and notes where its new images came from. */
  Merge.Mapping appendTo(Draft draft, Merge merge, Baggage baggage) {
    int firstImage = draft.model().size(Kind.IMAGE);
    Merge.Mapping mapping = merge.append(model, baggage.canShare());
    imageSources.forEach((image, source) -> {
      if (mapping.apply(Kind.IMAGE, image) >= firstImage) {
        draft.setImageSource(mapping.apply(Kind.IMAGE, image), source);
      }
    });
    return mapping;
  }
}
