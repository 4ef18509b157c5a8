package dev.diorama.editor.document;

import dev.diorama.assets.model.Kind;
import dev.diorama.editor.value.Ref;
import java.util.List;

/**
 * What the library knows of a model or a prefab besides its nodes.
 *
 * @param category the folders that it lay in within its kit, joined by slashes; may be empty
 * @param sources its file, then that file's buffers; none for a prefab or a model made by code
 * @param images what became of its file's images, so that the user's changes to them survive a
 *     reload
 * @param materials the same for its materials
 */
public record ModelDefinition(
    String name,
    String category,
    boolean prefab,
    List<Source> sources,
    List<ReadImage> images,
    List<ReadMaterial> materials) {
  /** The library texture that an image with this hash became. */
  public record ReadImage(String hash, @Ref(Kind.IMAGE) int row) {}

  /** The same for a material. */
  public record ReadMaterial(String hash, @Ref(Kind.MATERIAL) int row) {}

  public static ModelDefinition ofPrefab(String name) {
    return new ModelDefinition(name, "Prefabs", true, List.of(), List.of(), List.of());
  }

  public ModelDefinition withSources(List<Source> others) {
    return new ModelDefinition(name, category, prefab, others, images, materials);
  }
}
