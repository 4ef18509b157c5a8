package dev.diorama.editor.project;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Retention;
import dev.diorama.editor.document.UnusedEntries;
import dev.diorama.editor.feature.library.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and writes projects, in either container. See docs/project-format.md. */
public final class ProjectFile {
  public static final String ZIP_SUFFIX = "diorama";
  public static final String TEXT_SUFFIX = "dscene";

  private ProjectFile() {}

  static boolean isText(Path file) {
    return FileNames.suffix(file).equals(TEXT_SUFFIX);
  }

  /** Git's temporary files have no suffix to go by. */
  static boolean isZip(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return in.read() == 'P' && in.read() == 'K';
    } catch (IOException e) {
      throw Refusal.cannot("read", file, e);
    }
  }

  public static void write(Document document, Path file, Progress progress) {
    write(document, null, file, progress);
  }

  /** {@code previous} is the file that the document was opened from or last saved to. */
  static void write(Document document, @Nullable Path previous, Path file, Progress progress) {
    Retention kept = Retention.of(document);
    if (isText(file)) {
      TextContainer.write(
          new ProjectWriter(kept, folderOf(file), RecordKeys.in(previous)), file, progress);
    } else {
      ZipContainer zip =
          new ZipContainer(
              new ProjectWriter(
                  new Retention(UnusedEntries.withTrimmedViews(kept.document()), kept.nodes()),
                  folderOf(file),
                  RecordKeys.NONE));
      progress.reached(0.6);
      zip.write(file, progress.part(0.6, 1));
    }
  }

  /** Its warnings say what a damaged blob has cost, and what a merge has left. */
  public static Outcome<Document> read(Path file) {
    Outcome<Document> read =
        isText(file)
            ? TextContainer.read(file)
            : ZipContainer.withArchive(
                List.of(file), archive -> ZipContainer.read(archive, folderOf(file)));
    return new Outcome<>(
        read.value(),
        read.warnings().stream().map(warning -> file + ": " + warning).toList(),
        read.isPartial());
  }

  /** Differs between two projects whenever their content does. */
  static String fingerprint(Path file) {
    return isText(file)
        ? TextContainer.fingerprint(file)
        : ZipContainer.withArchive(List.of(file), Archive::fingerprint);
  }

  /** Sources are noted with their links resolved, so the paths to them start from a real folder. */
  public static Path folderOf(Path file) {
    try {
      return file.toAbsolutePath().resolveSibling(".").toRealPath();
    } catch (IOException e) {
      throw Refusal.cannot("find the folder of", file, e);
    }
  }
}
