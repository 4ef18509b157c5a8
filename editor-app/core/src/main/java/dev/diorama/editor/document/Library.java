package dev.diorama.editor.document;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Column;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.image.Image;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What can be placed, and where things came from. The library's textures are the model's images.
 *
 * @param imageSources by image id, the file that an image was read from
 * @param materials the ids of those that the user has made, which stay while nothing uses them
 * @param opened what the files that were opened or merged, not imported, bring to every export
 * @param panorama an imported {@code .hdr}, which lights the scene in place of the built-in sky
 */
public record Library(
    List<LibraryModel> models,
    Column<Source> imageSources,
    Ids materials,
    List<GltfPassthrough> opened,
    @Nullable Image panorama) {
  /** That of the opened files, then that of every model. */
  public List<GltfPassthrough> allBaggage() {
    return Stream.concat(opened.stream(), models.stream().map(LibraryModel::baggage)).toList();
  }

  /** Every file that something in the library was read from. */
  public List<Source> sources() {
    List<Source> all = new ArrayList<>();
    imageSources.forEachRow(image -> all.add(Objects.requireNonNull(imageSources.get(image))));
    models.forEach(model -> all.addAll(model.sources()));
    return all;
  }

  /** The ids of the images that were read from each file. */
  public Map<Path, List<Integer>> imagesByFile() {
    Map<Path, List<Integer>> images = new LinkedHashMap<>();
    imageSources.forEachRow(image ->
        images
            .computeIfAbsent(
                Objects.requireNonNull(imageSources.get(image)).file(), _ -> new ArrayList<>())
            .add(image));
    return images;
  }

  /** The model whose template has this root. */
  public Optional<LibraryModel> modelAt(int root) {
    return models.stream().filter(model -> model.root() == root).findFirst();
  }

  public LibraryModel require(int id) {
    return model(id).orElseThrow(() -> new Refusal("That model is no longer in the library."));
  }

  /** The model with this {@link LibraryModel#id}. */
  public Optional<LibraryModel> model(int id) {
    return models.stream().filter(model -> model.id() == id).findFirst();
  }
}
