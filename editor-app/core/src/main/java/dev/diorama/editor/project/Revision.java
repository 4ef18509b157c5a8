package dev.diorama.editor.project;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Retention;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.FileType;
import dev.diorama.editor.value.Naming;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One version of a project, as records, for a diff or a merge. Its blobs can be read until it is
 * closed.
 */
record Revision(RecordSet records, StoredParts parts, boolean hasOwnKeys, Closeable file)
    implements AutoCloseable {
  /**
   * A project in either container, whatever it is called; or any other file that can be opened. An
   * empty file has no records.
   */
  static Revision of(Path file, ReadAccess access) {
    if (FileType.of(file).filter(type -> type != FileType.PROJECT).isPresent()) {
      return of(Opener.open(file, access, Progress.NONE).value(), file);
    }
    if (!ProjectFile.isZip(file)) {
      Blob text = Files.isRegularFile(file) ? Blob.read(file) : Blob.of("");
      return new Revision(
          Refusal.withContext(
              file, () -> ConflictMarkers.merge(text).orElseGet(() -> RecordSet.of(text))),
          TextContainer.parts(file, text),
          true,
          () -> {});
    }
    if (ZipContainer.withArchive(List.of(file), ZipContainer::isLegacy)) {
      return of(
          AddShapes.into(
              ZipContainer.withArchive(
                      List.of(file),
                      archive -> ZipContainer.read(archive, ProjectFile.folderOf(file)))
                  .value()),
          file);
    }
    try {
      Archive archive = new Archive();
      archive.add(file);
      StoredParts parts = ZipContainer.parts(archive);
      try (InputStream text = parts.text().stream()) {
        return new Revision(RecordSet.of(Blob.of(text.readAllBytes())), parts, true, archive);
      }
    } catch (IOException e) {
      throw Refusal.cannot("read", file, e);
    } catch (Refusal e) {
      throw e.in(file);
    }
  }

  /** Its keys follow from its indices, and so hold only until something is deleted. */
  private static Revision of(Document document, Path file) {
    ProjectWriter writer =
        new ProjectWriter(Retention.of(document), ProjectFile.folderOf(file), RecordKeys.NONE);
    Blob text =
        joined(IntStream.range(0, writer.chunks()).parallel().mapToObj(writer::chunk).toList());
    Blob results = joined(writer.results(false));
    Map<String, Blob> blobs = writer.blobs();
    return new Revision(
        RecordSet.of(text),
        new StoredParts(
            StoredText.plain(text),
            results,
            StoredParts.cached(hash ->
                Optional.ofNullable(blobs.get(hash))
                    .orElseThrow(() -> new Refusal("it has no such blob.")))),
        false,
        () -> {});
  }

  private static Blob joined(List<Blob> pieces) {
    ByteBuffer all = ByteBuffer.allocate(pieces.stream().mapToInt(Blob::size).sum());
    pieces.forEach(piece -> all.put(piece.buffer()));
    return Blob.of(all.array());
  }

  Optional<Blob> blob(String hash) {
    try {
      return Optional.of(parts.blobs().apply(hash));
    } catch (Naming.MissingBlob _) {
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
