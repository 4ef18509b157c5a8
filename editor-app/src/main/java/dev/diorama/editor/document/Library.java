package dev.diorama.editor.document;

import dev.diorama.assets.column.Column;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What can be placed, and where things came from. The library's textures are the model's images.
 *
 * @param imageSources by image id, the file that an image was read from
 * @param opened what the files that were opened or merged, not imported, bring to every export
 */
public record Library(
    List<LibraryModel> models, Column<Source> imageSources, List<Baggage> opened) {
  /** That of the opened files, then that of every model. */
  public List<Baggage> allBaggage() {
    return Stream.concat(opened.stream(), models.stream().map(LibraryModel::baggage)).toList();
  }

  /** The model with this {@link LibraryModel#id}. */
  public Optional<LibraryModel> model(int id) {
    return models.stream().filter(model -> model.id() == id).findFirst();
  }
}
