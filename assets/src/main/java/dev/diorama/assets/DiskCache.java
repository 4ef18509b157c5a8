package dev.diorama.assets;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * A least-recently-used cache on disk, in a folder of its own, with a checksum in each file. A
 * damaged or half-written file is a miss, and a failure to write is ignored. Any thread may call
 * it, and any number of processes.
 */
public final class DiskCache {
  private static final Duration MAX_AGE = Duration.ofDays(30);

  private record CachedFile(File file, long used, long bytes) {}

  private final Supplier<Path> folder;
  private final long maxBytes;
  private long bytesUntilEviction;

  /** The folder is asked for only when it is needed, and need not exist. */
  public DiskCache(Supplier<Path> folder, long maxBytes) {
    this.folder = folder;
    this.maxBytes = maxBytes;
  }

  /** {@code name} must be valid as a file name. */
  public Optional<Blob> find(String name) {
    Path file = folder.get().resolve(name);
    try {
      Blob whole = Blob.of(Files.readAllBytes(file));
      Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
      if (whole.size() < Integer.BYTES) {
        return Optional.empty();
      }
      Blob content = whole.slice(Integer.BYTES, whole.size() - Integer.BYTES);
      boolean isIntact = whole.prefix(Integer.BYTES).equals(checksum(name, content));
      return isIntact ? Optional.of(content) : Optional.empty();
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  /** What was kept under this name, or else what is made and kept now. */
  public Blob find(String name, Supplier<Blob> maker) {
    return find(name).orElseGet(() -> keep(name, maker.get()));
  }

  /** Returns the content. */
  public Blob keep(String name, Blob content) {
    try {
      Path parent = Files.createDirectories(folder.get());
      evictBefore(content.size(), parent);
      try (OutputStream out = Files.newOutputStream(parent.resolve(name))) {
        checksum(name, content).writeTo(out);
        content.writeTo(out);
      }
    } catch (IOException e) {
      System.getLogger("dev.diorama.cache").log(System.Logger.Level.DEBUG, "Not cached", e);
    }
    return content;
  }

  /** Eviction frees a quarter of the capacity, and runs again once that much has been written. */
  private synchronized void evictBefore(long writing, Path parent) throws IOException {
    bytesUntilEviction -= writing;
    if (bytesUntilEviction >= 0) {
      return;
    }
    bytesUntilEviction = maxBytes / 4 - writing;
    long oldest = Instant.now().minus(MAX_AGE).toEpochMilli();
    long total = 0;
    for (CachedFile stored : newestFirst(parent)) {
      total += stored.bytes();
      if (stored.used() < oldest || total > maxBytes - maxBytes / 4) {
        Files.deleteIfExists(stored.file().toPath());
      }
    }
  }

  /**
   * It uses {@link File}, which does not throw for a file that another process has just evicted.
   */
  private static List<CachedFile> newestFirst(Path parent) throws IOException {
    try (Stream<Path> files = Files.list(parent)) {
      return files
          .map(Path::toFile)
          .map(file -> new CachedFile(file, file.lastModified(), file.length()))
          .sorted(Comparator.comparingLong(CachedFile::used).reversed())
          .toList();
    }
  }

  /** It covers the name too, so that a renamed file is a miss. */
  private static Blob checksum(String name, Blob content) {
    CRC32C sum = new CRC32C();
    sum.update(name.getBytes(StandardCharsets.UTF_8));
    sum.update(content.buffer());
    return Blob.of(ByteBuffer.allocate(Integer.BYTES).putInt((int) sum.getValue()).array());
  }
}
