package dev.diorama.editor.ui.files;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.edit.Import;
import dev.diorama.editor.edit.ReplaceImage;
import dev.diorama.editor.project.FileType;
import dev.diorama.editor.project.Importer;
import dev.diorama.editor.project.SourceFiles;
import dev.diorama.editor.ui.common.Desk;
import dev.diorama.editor.ui.common.Words;
import dev.diorama.editor.ui.library.LibraryPanel;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Brings files and folders into the library. */
final class Importing {
  private final Desk desk;
  private final Sources sources;
  private final Supplier<ReadAccess> access;
  private final LibraryPanel library;

  Importing(Desk desk, Sources sources, Supplier<ReadAccess> access, LibraryPanel library) {
    this.desk = desk;
    this.sources = sources;
    this.access = access;
    this.library = library;
  }

  /** {@code onLoneModel} hears the model's id if exactly one file was chosen, and it is a model. */
  void read(List<Path> chosen, IntConsumer onLoneModel) {
    if (chosen.isEmpty()) {
      return;
    }
    ReadAccess asking = access.get();
    String what =
        chosen.size() == 1 ? FileNames.name(chosen.getFirst()) : Words.count(chosen.size(), "file");
    desk.jobs()
        .read(
            "Importing " + what,
            progress -> Importer.read(chosen, asking, progress),
            read -> {
              Import edit = read.value();
              sources.trust().add(edit);
              desk.editor().apply(edit);
              sources.follow();
              desk.notices().warn(read.warnings());
              boolean lone = chosen.size() == 1 && FileType.MODEL.matches(chosen.getFirst());
              announce(edit, lone ? onLoneModel : _ -> {});
            });
  }

  private void announce(Import edit, IntConsumer onModel) {
    Library now = desk.editor().document().library();
    if (edit.models().isEmpty()) {
      Source first = Objects.requireNonNull(edit.images().getFirst().source());
      now.imagesByFile().getOrDefault(first.file(), List.of()).forEach(library::pointAtTexture);
      desk.notices()
          .tell("Imported %s. Drag a texture onto an instance.".formatted(contents(edit)));
    } else {
      desk.notices().tell("Imported %s into the library.".formatted(contents(edit)));
      now.models().stream()
          .filter(model -> model.sources().equals(edit.models().getFirst().sources()))
          .findFirst()
          .ifPresent(model -> {
            library.pointAtModel(model.id());
            onModel.accept(model.id());
          });
    }
  }

  /** Such as "wall", or "15 models and 2 textures". */
  static String contents(Import edit) {
    int models = edit.models().size();
    int images = edit.images().size();
    if (models + images == 1) {
      return models == 1 ? edit.models().getFirst().name() : edit.images().getFirst().name();
    }
    return models == 0
        ? Words.count(images, "texture")
        : Words.count(models, "model")
            + (images == 0 ? "" : " and " + Words.count(images, "texture"));
  }

  void replace(int image, Path file) {
    desk.jobs()
        .read(
            "Reading " + FileNames.name(file),
            _ -> SourceFiles.image(file),
            read -> {
              sources.trust().add(new Import(List.of(), List.of(read)));
              desk.editor().apply(new ReplaceImage(image, read));
            });
  }
}
