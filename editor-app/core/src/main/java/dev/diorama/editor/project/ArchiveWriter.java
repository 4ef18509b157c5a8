package dev.diorama.editor.project;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.Blob;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a zip file, atomically. The same entries give the same bytes. */
final class ArchiveWriter {
  private static final LocalDateTime NO_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  private final ZipOutputStream zip;

  private ArchiveWriter(OutputStream out) {
    zip = new ZipOutputStream(out);
    zip.setLevel(Deflater.BEST_SPEED);
  }

  static void write(Path file, AtomicFile.Content<ArchiveWriter> content) {
    AtomicFile.write(
        file,
        out -> {
          ArchiveWriter writer = new ArchiveWriter(out);
          content.writeTo(writer);
          writer.zip.finish();
        });
  }

  void compress(String name, List<Blob> pieces) throws IOException {
    zip.putNextEntry(entry(name));
    for (Blob piece : pieces) {
      piece.writeTo(zip);
    }
  }

  /** For images and vertices, which gain little by compression. */
  void store(String name, List<Blob> pieces) throws IOException {
    ZipEntry entry = entry(name);
    CRC32 checksum = new CRC32();
    pieces.forEach(piece -> checksum.update(piece.buffer()));
    entry.setMethod(ZipEntry.STORED);
    entry.setSize(pieces.stream().mapToLong(Blob::size).sum());
    entry.setCrc(checksum.getValue());
    zip.putNextEntry(entry);
    for (Blob piece : pieces) {
      piece.writeTo(zip);
    }
  }

  private static ZipEntry entry(String name) {
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(NO_TIME);
    return entry;
  }
}
