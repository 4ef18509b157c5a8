package dev.diorama.assets;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes zips for tests. */
public final class Zips {
  private Zips() {}

  public static Path write(Path file, Map<String, Blob> entries) {
    return write(file, StandardCharsets.UTF_8, entries);
  }

  public static Path write(Path file, Charset names, Map<String, Blob> entries) {
    AtomicFile.write(
        file,
        out -> {
          ZipOutputStream zip = new ZipOutputStream(out, names);
          for (Map.Entry<String, Blob> entry : new TreeMap<>(entries).entrySet()) {
            zip.putNextEntry(new ZipEntry(entry.getKey()));
            entry.getValue().writeTo(zip);
          }
          zip.finish();
        });
    return file;
  }
}
