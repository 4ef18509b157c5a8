package dev.diorama.editor.feature.library;

import dev.diorama.assets.volume.Volumes;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.value.Doc;
import java.nio.file.Path;
import java.util.List;

@Doc(
    "Reloads every source file that has changed. Answers with the names of the `models` and the `images`.")
public record Reload(@Doc("Only these files, if any are given.") List<Path> files) implements Task {
  @Override
  public String activity() {
    return "Reloading";
  }

  /**
   * Files that cannot be read whole, as while they are being written, are left out and warned of.
   */
  @Override
  public LibraryUpdate prepare(Context context) {
    try (Volumes volumes = new Volumes(context.access().loader())) {
      return new ChangedSources(files, context, volumes).read();
    }
  }
}
