package dev.diorama.editor.edit;

import dev.diorama.assets.column.Column;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Source;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/**
 * Notes where source files have gone. Their content in the document stays as it is.
 *
 * @param moves from each old path to the new one
 * @param found by image id, the files of images that were missing from the start
 */
public record Relink(Map<Path, Path> moves, Map<Integer, ImageFile> found) implements Edit {
  @Override
  public String label() {
    return "Relink";
  }

  @Override
  public void apply(Draft draft) {
    Column<Source> images = draft.before().library().imageSources();
    images.forEachRow(
        id -> draft.setImageSource(id, moved(Objects.requireNonNull(images.get(id)))));
    draft
        .models()
        .replaceAll(model -> model.withSources(model.sources().stream().map(this::moved).toList()));
    found.forEach((image, file) -> new ReplaceImage(image, file).apply(draft));
  }

  private Source moved(Source source) {
    Path to = moves.get(source.file());
    return to == null ? source : new Source(to, source.hash());
  }
}
