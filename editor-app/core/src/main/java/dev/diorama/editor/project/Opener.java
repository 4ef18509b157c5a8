package dev.diorama.editor.project;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.State;
import dev.diorama.editor.feature.library.FileType;
import dev.diorama.editor.feature.library.ModelFile;
import dev.diorama.editor.feature.library.Outcome;
import dev.diorama.editor.feature.library.SourceFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a document of files. */
public final class Opener {
  private Opener() {}

  /** One file as it is; several, each under a group of its name. */
  public static Outcome<Document> open(List<Path> files, ReadAccess access, Progress progress) {
    return open(files, null, access, progress);
  }

  /**
   * If {@code base} is a project among the files, the others are joined to it, and it stays as it
   * is.
   */
  public static Outcome<Document> open(
      List<Path> files, @Nullable Path base, ReadAccess access, Progress progress) {
    if (files.size() == 1) {
      return open(files.getFirst(), access, progress);
    }
    List<Path> joined = new ArrayList<>(files);
    Outcome<Document> first =
        base != null && FileType.PROJECT.matches(base) && joined.remove(base)
            ? ProjectFile.read(base)
            : new Outcome<>(Document.empty(), List.of());
    List<String> warnings = new ArrayList<>(first.warnings());
    State state = new State(first.value());
    // The same files give the same keys, and so the same bytes.
    long seed =
        joined.stream()
                .map(file -> FileNames.name(file) + file.toFile().length())
                .toList()
                .hashCode()
            + ((long) first.value().nodes().size() << 32);
    EditContext context = new EditContext().with(Keys.startingAt(seed));
    for (int i = 0; i < joined.size(); i++) {
      Outcome<Document> file =
          open(
              joined.get(i),
              access,
              progress.part(i / (double) joined.size(), (i + 1.0) / joined.size()));
      Draft draft = state.draft(context);
      state = state.after(new Join.Joining(FileNames.stem(joined.get(i)), file.value()), draft);
      warnings.addAll(file.warnings());
      warnings.addAll(draft.report().notices());
    }
    return new Outcome<>(state.document(), warnings, first.isPartial());
  }

  public static Outcome<Document> open(Path file, ReadAccess access, Progress progress) {
    if (FileType.PROJECT.matches(file)) {
      return ProjectFile.read(file);
    }
    Outcome<ModelFile> read =
        FileType.IMAGE.matches(file)
            ? new Outcome<>(SourceFiles.plane(file), List.of())
            : SourceFiles.scene(file, access, progress);
    Draft draft = new Draft(Document.of(read.value().model()), Selection.EMPTY);
    read.value()
        .imageSources()
        .forEach((image, source) -> Library.IMAGE_SOURCE.set(draft, image, source));
    return new Outcome<>(draft.build(), read.warnings());
  }
}
