package dev.diorama.editor.ui.files;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.edit.AddGallery;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.History;
import dev.diorama.editor.edit.Import;
import dev.diorama.editor.edit.ReplaceImage;
import dev.diorama.editor.edit.Sequence;
import dev.diorama.editor.project.FileType;
import dev.diorama.editor.project.Importer;
import dev.diorama.editor.project.MapSet;
import dev.diorama.editor.project.Outcome;
import dev.diorama.editor.project.SourceFiles;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.library.LibraryPanel;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Brings files and folders into the library. */
final class Importing {
  private record Arrival(Import edit, List<MapSet> sets, List<String> warnings) {}

  private final WindowContext desk;
  private final Sources sources;
  private final Supplier<ReadAccess> access;
  private final LibraryPanel library;

  Importing(
      WindowContext desk, Sources sources, Supplier<ReadAccess> access, LibraryPanel library) {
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
        chosen.size() == 1
            ? FileNames.name(chosen.getFirst())
            : Formatting.count(chosen.size(), "file");
    Intake intake = new Intake();
    desk.jobs()
        .<Import, Arrival>read(
            "Importing " + what,
            (progress, early) -> {
              var read = Importer.read(chosen, asking, progress, early);
              return new Arrival(
                  read.value(), MapSet.among(read.value().images()), read.warnings());
            },
            part -> intake.take(part, History.Instalments::part),
            read -> {
              if (!intake.take(read.edit(), History.Instalments::whole)) {
                return;
              }
              desk.notices().warn(read.warnings());
              boolean lone = chosen.size() == 1 && FileType.MODEL.matches(chosen.getFirst());
              announce(read.edit(), lone ? onLoneModel : _ -> {});
              offerMaterials(read.sets());
            });
  }

  /** One import's parts. Only the first turns the shelf, as the user may be at work by the next. */
  private final class Intake {
    private final History.Instalments step = desk.editor().history().instalments();
    private boolean begun;

    /** False if the user has undone what came before, and so wants no more. */
    boolean take(Import part, BiConsumer<History.Instalments, Edit> how) {
      if (step.isUndone()) {
        return false;
      }
      sources.trust().add(part);
      how.accept(step, part);
      sources.follow();
      if (!begun && part.models().isEmpty()) {
        Source first = Objects.requireNonNull(part.images().getFirst().source());
        Library now = desk.editor().document().library();
        now.imagesByFile().getOrDefault(first.file(), List.of()).forEach(library::pointAtTexture);
      }
      begun = true;
      return true;
    }
  }

  private void offerMaterials(List<MapSet> sets) {
    if (sets.isEmpty()) {
      return;
    }
    String names =
        sets.size() == 1
            ? "a material, " + Formatting.oneLine(sets.getFirst().name())
            : Formatting.count(sets.size(), "material");
    Runnable make =
        () ->
            desk.jobs()
                .read(
                    "Making " + names,
                    _ ->
                        new Sequence(
                            "Add material", sets.stream().<Edit>map(MapSet::material).toList()),
                    edit -> {
                      desk.editor().apply(edit);
                      library.pointAtMaterial(
                          desk.editor().document().model().size(Kind.MATERIAL) - 1);
                    });
    desk.notices()
        .offer(
            "These images look like the maps of %s.".formatted(names),
            Action.of(sets.size() == 1 ? "Make it" : "Make them", make));
  }

  /** Reads images, and asks how to lay out a copy of the model for each. */
  void gallery(int model, List<Path> chosen) {
    if (chosen.isEmpty()) {
      return;
    }
    ReadAccess asking = access.get();
    desk.jobs()
        .read(
            "Reading the pictures",
            progress -> {
              var read = Importer.read(chosen, asking, progress);
              return new Outcome<>(AddGallery.Pictures.of(read.value().images()), read.warnings());
            },
            read -> {
              desk.notices().warn(read.warnings());
              if (read.value().files().isEmpty()) {
                read(chosen, _ -> {});
              } else {
                GalleryForm.ask(
                    desk,
                    desk.editor().document().library().require(model),
                    read.value(),
                    edit -> {
                      sources.trust().add(new Import(List.of(), read.value().files()));
                      desk.editor().apply(edit);
                    });
              }
            });
  }

  private void announce(Import edit, IntConsumer onModel) {
    if (edit.models().isEmpty()) {
      desk.notices()
          .tell("Imported %s. Drag a texture onto an instance.".formatted(contents(edit)));
    } else {
      desk.notices().tell("Imported %s into the library.".formatted(contents(edit)));
      desk.editor().document().library().models().stream()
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
        ? Formatting.count(images, "texture")
        : Formatting.count(models, "model")
            + (images == 0 ? "" : " and " + Formatting.count(images, "texture"));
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
