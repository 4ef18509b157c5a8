package dev.diorama.editor.project;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.Blob;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.LocalDateTime;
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

  void compress(String name, AtomicFile.Content<OutputStream> content) throws IOException {
    zip.putNextEntry(entry(name));
    content.writeTo(zip);
  }

  /** For images and vertices, which gain little by compression. */
  void store(String name, Blob bytes) throws IOException {
    ZipEntry entry = entry(name);
    CRC32 checksum = new CRC32();
    checksum.update(bytes.buffer());
    entry.setMethod(ZipEntry.STORED);
    entry.setSize(bytes.size());
    entry.setCrc(checksum.getValue());
    zip.putNextEntry(entry);
    bytes.writeTo(zip);
  }

  private static ZipEntry entry(String name) {
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(NO_TIME);
    return entry;
  }
}
