package dev.diorama.editor.project;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.Blob;
import dev.diorama.assets.ParallelBlocks;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.library.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * The {@code .dscene} container: the stored text, with a {@link DataFolder} beside it. For version
 * control.
 */
final class TextContainer {

  private TextContainer() {}

  static StoredParts parts(Path file, Blob text) {
    DataFolder data = DataFolder.of(file);
    return new StoredParts(StoredText.plain(text), data.results(), StoredParts.cached(data::blob));
  }

  static Outcome<Document> read(Path file) {
    Blob text = Blob.read(file);
    Path folder = ProjectFile.folderOf(file);
    return Refusal.withContext(
        file,
        () -> {
          Optional<RecordSet> merged = ConflictMarkers.merge(text);
          Outcome<Document> read =
              ProjectReader.read(parts(file, merged.map(RecordSet::text).orElse(text)), folder);
          return merged.isEmpty()
              ? read
              : read.warning("It has git's conflict markers. Save it to finish the merge.");
        });
  }

  /** A crash at any moment leaves the old text or the new one, each with its blobs. */
  static void write(StoredForm form, Path file, Progress progress) {
    DataFolder data = DataFolder.of(file);
    writeText(
        form,
        file,
        progress.part(0, 0.6),
        () -> {
          List<Blob> results = form.results(true);
          data.add(form.blobs(), results, progress.part(0.6, 1));
        });
    data.removeAllBut(form.blobs().keySet());
  }

  /** It keeps the line ends that git has given the file. */
  static void writeText(StoredForm form, Path file, Progress progress, Runnable beforeReplacing) {
    boolean hasReturns = hasCarriageReturns(file);
    AtomicFile.write(
        file,
        out -> {
          Iterator<Blob> chunks =
              IntStream.range(0, form.chunks())
                  .boxed()
                  .gather(ParallelBlocks.mapping(form::chunk))
                  .iterator();
          for (int index = 0; index < form.chunks(); index++) {
            Blob chunk = chunks.next();
            (hasReturns ? Blob.of(chunk.text().replace("\n", "\r\n")) : chunk).writeTo(out);
            progress.reached(index / (double) form.chunks());
          }
          beforeReplacing.run();
        });
  }

  private static boolean hasCarriageReturns(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return Blob.of(in.readNBytes(80)).text().contains("\r\n");
    } catch (IOException _) {
      return false;
    }
  }

  /** Differs whenever the text does. */
  static String fingerprint(Path file) {
    CRC32C checksum = new CRC32C();
    try (InputStream in = new CheckedInputStream(Files.newInputStream(file), checksum)) {
      return in.transferTo(OutputStream.nullOutputStream()) + " " + checksum.getValue();
    } catch (IOException e) {
      throw Refusal.cannot("read", file, e);
    }
  }
}
