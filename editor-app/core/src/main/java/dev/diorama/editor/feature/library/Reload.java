package dev.diorama.editor.feature.library;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.volume.Volumes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.value.Doc;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

@Doc(
    "Takes in every source file that has changed. Answers with the names of the `models` and the `images`.")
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
      return prepare(context, volumes);
    }
  }

  private LibraryUpdate prepare(Context context, Volumes volumes) {
    Document document = context.document();
    Library library = document.library();
    Set<Path> chosen =
        files.stream().map(file -> file.toAbsolutePath().normalize()).collect(Collectors.toSet());
    Predicate<Path> wanted =
        file ->
            (chosen.isEmpty() || chosen.contains(file) || chosen.contains(Volumes.onDisk(file)))
                && Files.exists(Volumes.onDisk(file))
                && context.isTrusted().test(file);
    List<String> warnings = new ArrayList<>();
    List<ImageFile> images = new ArrayList<>();
    List<ModelFile> models = new ArrayList<>();
    Set<Path> modelFiles = new HashSet<>();
    Set<Source> current = Set.copyOf(library.sources());
    for (var held : library.imagesByFile().entrySet()) {
      Path file = held.getKey();
      try {
        if (wanted.test(file)) {
          if (!current.contains(Source.of(file, volumes.read(file)))
              || held.getValue().stream()
                  .anyMatch(id -> document.model().image(id).bytes() == null)) {
            ImageFile image = SourceFiles.image(file, volumes);
            checkWhole(image.asStored(), file);
            images.add(image);
          }
        }
      } catch (Refusal e) {
        warnings.add(e.getMessage());
      }
    }
    for (LibraryModel model : library.models()) {
      try {
        if (model.sources().stream().map(Source::file).anyMatch(wanted)
            && model.sources().stream().anyMatch(source -> source.hasChanged(volumes))
            && modelFiles.add(model.sources().getFirst().file())) {
          Path file = model.sources().getFirst().file();
          Outcome<ModelFile> read =
              SourceFiles.model(file, model.category(), context.access(), volumes, Progress.NONE);
          if (!read.value().sources().equals(model.sources())) {
            models.add(read.value());
            warnings.addAll(read.warnings());
          }
        }
      } catch (Refusal e) {
        warnings.add(e.getMessage());
      }
    }
    List<LibraryUpdate.RecipeFile> data = new ArrayList<>();
    library
        .recipeSources()
        .forEach((node, source) -> {
          try {
            if (wanted.test(source.file()) && source.hasChanged(volumes)) {
              var read =
                  new LibraryUpdate.RecipeFile(node, source.file(), volumes.read(source.file()));
              read.apply(new Draft(document, Selection.EMPTY));
              data.add(read);
            }
          } catch (Refusal e) {
            // A script that went on would export last week's data.
            if (chosen.isEmpty()) {
              throw e;
            }
            warnings.add(e.getMessage());
          }
        });
    List<String> untrusted =
        current.stream()
            .map(Source::file)
            .filter(file -> chosen.isEmpty() && !context.isTrusted().test(file))
            .map(Path::toString)
            .distinct()
            .sorted()
            .toList();
    if (!untrusted.isEmpty()) {
      warnings.add(
          "%,d sources lie outside the project's folder, and were not read, such as %s. Relink them, or allow their folder with --allow-read."
              .formatted(untrusted.size(), untrusted.getFirst()));
    }
    warnings.forEach(context.warn());
    return new LibraryUpdate(models, images, data);
  }

  private static void checkWhole(Blob image, Path file) {
    try {
      Images.decode(image);
      // A JPEG that is cut short decodes all the same, with its lower part grey.
      if (ImageFormat.of(image).equals(Optional.of(ImageFormat.JPEG)) && !hasEnd(image.buffer())) {
        throw new Refusal("it is cut short.");
      }
    } catch (Refusal e) {
      throw e.in(file);
    }
  }

  /** Whether the end marker follows the last scan. Neither marker can occur within a scan. */
  private static boolean hasEnd(ByteBuffer jpeg) {
    for (int at = jpeg.limit() - 2; at >= 0; at--) {
      int marker = jpeg.get(at) == -1 ? Byte.toUnsignedInt(jpeg.get(at + 1)) : 0;
      if (marker == 0xD9 || marker == 0xDA) {
        return marker == 0xD9;
      }
    }
    return false;
  }
}
