package dev.diorama.editor.feature.library;

import dev.diorama.assets.Blob;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.References;
import dev.diorama.editor.document.ModelDefinition;
import dev.diorama.editor.document.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A model that has been read and waits to enter a document.
 *
 * @param sources as in {@link ModelDefinition}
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
  Map<Integer, String> imageHashes() {
    Map<Integer, String> hashes = new HashMap<>();
    for (int id = 0; id < model.size(Kind.IMAGE); id++) {
      Blob bytes = model.image(id).bytes();
      if (bytes != null) {
        hashes.put(id, bytes.hash());
      }
    }
    return hashes;
  }

  /** By material id, a hash of its content that does not depend on the indices of its textures. */
  Map<Integer, String> materialHashes(Map<Integer, String> images) {
    Map<Integer, String> hashes = new HashMap<>();
    for (int id = 0; id < model.size(Kind.MATERIAL); id++) {
      JsonObject json = model.field(Kind.MATERIAL, id).object();
      StringBuilder text =
          new StringBuilder(References.renumber(Kind.MATERIAL, json, (_, _) -> 0).toString());
      References.to(Kind.TEXTURE, Kind.MATERIAL, json)
          .forEach(texture ->
              text.append(
                  model.texture(texture).map(t -> images.get(t.image()) + t.sampler()).orElse("")));
      hashes.put(id, Blob.of(text.toString()).hash());
    }
    return hashes;
  }
}
