package dev.diorama.editor.feature.library;

import dev.diorama.assets.FileNames;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.value.Doc;
import java.nio.file.Path;
import java.util.List;

@Doc(
    "Puts models and images in the library, and nothing in the scene. A file that is there already is read again. An `.hdr`, or an `.exr` panorama, becomes the sky. Answers with the names of the `models` and the `images`.")
public record Import(
    @Doc(value = "A file, a folder or a zip, or a list of them.", required = true) List<Path> path)
    implements Task {
  public Import(Path... paths) {
    this(List.of(paths));
  }

  @Override
  public String activity() {
    return "Importing "
        + (path.size() == 1 ? FileNames.name(path.getFirst()) : "%d files".formatted(path.size()));
  }

  @Override
  public Change prepare(Context context) {
    return Importer.read(path, context);
  }
}
