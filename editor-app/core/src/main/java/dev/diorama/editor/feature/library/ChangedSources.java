package dev.diorama.editor.feature.library;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.volume.Volumes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.document.Task;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the source files that differ from what the document holds, and reads them. */
final class ChangedSources {
  private static final int JPEG_START_OF_SCAN = 0xDA;
  private static final int JPEG_END_OF_IMAGE = 0xD9;

  /** Empty for all. */
  private final Set<Path> chosen;

  private final Task.Context context;
  private final Document document;
  private final Set<Source> current;
  private final Volumes volumes;
  private final List<String> warnings = new ArrayList<>();

  ChangedSources(List<Path> files, Task.Context context, Volumes volumes) {
    chosen =
        files.stream().map(file -> file.toAbsolutePath().normalize()).collect(Collectors.toSet());
    this.context = context;
    this.volumes = volumes;
    document = context.document();
    current = Set.copyOf(document.library().sources());
  }

  LibraryUpdate read() {
    List<ImageFile> images = images();
    LibraryUpdate update = new LibraryUpdate(models(), images, recipeFiles());
    if (chosen.isEmpty()) {
      warnOfUntrusted();
    }
    warnings.forEach(context.warn());
    return update;
  }

  private boolean isWanted(Path file) {
    return (chosen.isEmpty() || chosen.contains(file) || chosen.contains(Volumes.onDisk(file)))
        && Files.exists(Volumes.onDisk(file))
        && context.isTrusted().test(file);
  }

  private List<ImageFile> images() {
    List<ImageFile> images = new ArrayList<>();
    for (var held : document.library().imagesByFile().entrySet()) {
      Path file = held.getKey();
      try {
        if (isWanted(file)
            && (!current.contains(Source.of(file, volumes.read(file)))
                || held.getValue().stream()
                    .anyMatch(id -> document.model().image(id).bytes() == null))) {
          ImageFile image = SourceFiles.image(file, volumes);
          requireComplete(image.asStored(), file);
          images.add(image);
        }
      } catch (Refusal e) {
        warnings.add(e.getMessage());
      }
    }
    return images;
  }

  private List<ModelFile> models() {
    List<ModelFile> models = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    for (LibraryModel model : document.library().models()) {
      List<Source> sources = model.sources();
      try {
        if (sources.stream().map(Source::file).anyMatch(this::isWanted)
            && sources.stream().anyMatch(source -> source.hasChanged(volumes))
            && seen.add(sources.getFirst().file())) {
          Outcome<ModelFile> read =
              SourceFiles.model(
                  sources.getFirst().file(),
                  model.category(),
                  context.access(),
                  volumes,
                  Progress.NONE);
          if (!read.value().sources().equals(sources)) {
            models.add(read.value());
            warnings.addAll(read.warnings());
          }
        }
      } catch (Refusal e) {
        warnings.add(e.getMessage());
      }
    }
    return models;
  }

  private List<LibraryUpdate.RecipeFile> recipeFiles() {
    List<LibraryUpdate.RecipeFile> files = new ArrayList<>();
    for (var held : document.library().recipeSources().entrySet()) {
      Path file = held.getValue().file();
      try {
        if (isWanted(file) && held.getValue().hasChanged(volumes)) {
          var read = new LibraryUpdate.RecipeFile(held.getKey(), file, volumes.read(file));
          // A trial on a draft that is thrown away, which refuses bad content now.
          read.apply(new Draft(document, Selection.EMPTY));
          files.add(read);
        }
      } catch (Refusal e) {
        // A script that reloads everything must stop, or it would go on to export old data.
        if (chosen.isEmpty()) {
          throw e;
        }
        warnings.add(e.getMessage());
      }
    }
    return files;
  }

  private void warnOfUntrusted() {
    List<String> untrusted =
        current.stream()
            .map(Source::file)
            .filter(context.isTrusted().negate())
            .map(Path::toString)
            .distinct()
            .sorted()
            .toList();
    if (!untrusted.isEmpty()) {
      warnings.add(
          "%,d sources lie outside the project's folder, and were not read, such as %s. Relink them, or allow their folder with --allow-read."
              .formatted(untrusted.size(), untrusted.getFirst()));
    }
  }

  /** Refuses an image that another program is still writing. */
  private static void requireComplete(Blob image, Path file) {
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
      if (marker == JPEG_END_OF_IMAGE || marker == JPEG_START_OF_SCAN) {
        return marker == JPEG_END_OF_IMAGE;
      }
    }
    return false;
  }
}
