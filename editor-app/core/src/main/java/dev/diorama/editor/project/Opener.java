package dev.diorama.editor.project;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.Append;
import dev.diorama.editor.edit.ModelFile;
import dev.diorama.editor.edit.State;
import dev.diorama.editor.export.FlatScene;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes a document of files. */
public final class Opener {
  private Opener() {}

  /** One file as it is; several, each under a group of its name. */
  public static Outcome<Document> open(List<Path> files, ReadAccess access, Progress progress) {
    if (files.size() == 1) {
      return open(files.getFirst(), access, progress);
    }
    State state = new State(Document.empty());
    List<String> warnings = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      Progress part = progress.part(i / (double) files.size(), (i + 1.0) / files.size());
      Outcome<ModelFile> file = read(files.get(i), access, part);
      state = state.after(new Append(file.value()));
      warnings.addAll(file.warnings());
    }
    return new Outcome<>(state.document(), warnings);
  }

  public static Outcome<Document> open(Path file, ReadAccess access, Progress progress) {
    if (FileType.PROJECT.matches(file)) {
      return new Outcome<>(ProjectFile.read(file), List.of());
    }
    Outcome<ModelFile> read = read(file, access, progress);
    Draft draft = new Draft(Document.of(read.value().model()), Selection.EMPTY);
    read.value().imageSources().forEach(draft::setImageSource);
    return new Outcome<>(draft.build(), read.warnings());
  }

  private static Outcome<ModelFile> read(Path file, ReadAccess access, Progress progress) {
    return switch (FileType.of(file).orElse(FileType.MODEL)) {
      case MODEL -> SourceFiles.scene(file, access, progress);
      case PROJECT -> {
        FlatScene scene = FlatScene.of(ProjectFile.read(file));

        yield new Outcome<>(
            new ModelFile(FileNames.stem(file), "", scene.model()), scene.cautions());
      }
      case IMAGE -> new Outcome<>(SourceFiles.plane(file), List.of());
    };
  }
}
