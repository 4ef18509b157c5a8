package dev.diorama.editor.edit;

import dev.diorama.assets.Blob;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Merge;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.document.Baggage;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Source;
import java.util.HashMap;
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

  /** By image id, the hash of each image that is not missing. Only the first call takes time. */
  public Map<Integer, String> imageHashes() {
    Map<Integer, String> hashes = new HashMap<>();
    for (int id = 0; id < model.size(Kind.IMAGE); id++) {
      Blob bytes = model.image(id).bytes();
      if (bytes != null) {
        hashes.put(id, bytes.hash());
      }
    }
    return hashes;
  }

  /**
   * Adds the model's nodes and entries to a draft, and notes where its new images came from.
   *
   * @param standIns by the model's image ids, the draft's images to use in their place
   */
  Merge.Mapping appendTo(
      Draft draft, Merge merge, Baggage baggage, Map<Integer, Integer> standIns) {
    int firstImage = draft.model().size(Kind.IMAGE);
    Merge.Mapping mapping = merge.append(model, baggage.canShare(), standIns);
    imageSources.forEach((image, source) -> {
      if (mapping.apply(Kind.IMAGE, image) >= firstImage) {
        draft.setImageSource(mapping.apply(Kind.IMAGE, image), source);
      }
    });
    return mapping;
  }
}
