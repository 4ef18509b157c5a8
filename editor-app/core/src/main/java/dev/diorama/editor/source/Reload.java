package dev.diorama.editor.source;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.image.ImageFormat;
import dev.diorama.assets.image.Images;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.edit.ImageFile;
import dev.diorama.editor.edit.Import;
import dev.diorama.editor.edit.ModelFile;
import dev.diorama.editor.project.Outcome;
import dev.diorama.editor.project.SourceFiles;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads source files again, on the calling thread. */
public final class Reload {
  private Reload() {}

  /**
   * The edit that takes in those of these files that differ from the library. Files that cannot be
   * read whole, as while they are being written, are left out and warned of.
   */
  public static Outcome<Import> of(Library library, Set<Path> files, ReadAccess access) {
    List<String> warnings = new ArrayList<>();
    List<ImageFile> images = new ArrayList<>();
    List<ModelFile> models = new ArrayList<>();
    Set<Source> current = Set.copyOf(library.sources());
    for (Path file : library.imagesByFile().keySet()) {
      try {
        if (files.contains(file)) {
          ImageFile image = SourceFiles.image(file);
          if (!current.contains(image.source())) {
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
        if (model.sources().stream().map(Source::file).anyMatch(files::contains)) {
          Path file = model.sources().getFirst().file();
          Outcome<ModelFile> read =
              SourceFiles.model(file, model.category(), access, Progress.NONE);
          if (!read.value().sources().equals(model.sources())) {
            models.add(read.value());
            warnings.addAll(read.warnings());
          }
        }
      } catch (Refusal e) {
        warnings.add(e.getMessage());
      }
    }
    return new Outcome<>(new Import("Reload", models, images), warnings);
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
