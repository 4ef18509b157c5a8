package dev.diorama.assets.mesh;

import dev.diorama.assets.Blob;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * Detail levels on disk, a file for each geometry. A file that is damaged or half written fails its
 * checksum and is made again, and one that cannot be written is done without. Any thread may ask.
 */
public final class LevelCache {
  /** Part of every name. Raise it when the simplifier's results change. */
  private static final int VERSION = 1;

  /** Smaller geometry is simplified in about the time that a file takes. */
  private static final int FEWEST_TRIANGLES = 2000;

  private static final Duration KEPT = Duration.ofDays(30);

  private final Supplier<Path> folder;
  private final AtomicBoolean swept = new AtomicBoolean();

  public LevelCache(Supplier<Path> folder) {
    this.folder = folder;
  }

  public List<Level> levelsOf(Geometry geometry) {
    if (geometry.indices().length < 3 * FEWEST_TRIANGLES) {
      return Simplifier.levelsOf(geometry);
    }
    Path file = folder.get().resolve(nameOf(geometry));
    return read(file).orElseGet(() -> write(file, Simplifier.levelsOf(geometry)));
  }

  private static String nameOf(Geometry of) {
    StringBuilder hashes = new StringBuilder().append(VERSION);
    for (float[] values :
        Arrays.asList(of.positions(), of.normals(), of.uv0(), of.uv1(), of.colors())) {
      float[] given = values == null ? new float[0] : values;
      ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * given.length);
      bytes.asFloatBuffer().put(given);
      hashes.append(Blob.of(bytes.array()).hash());
    }
    ByteBuffer indices = ByteBuffer.allocate(Integer.BYTES * of.indices().length);
    indices.asIntBuffer().put(of.indices());
    return Blob.of(hashes + Blob.of(indices.array()).hash()).hash();
  }

  private static Optional<List<Level>> read(Path file) {
    ByteBuffer bytes;
    try {
      bytes = ByteBuffer.wrap(Files.readAllBytes(file));
    } catch (IOException absent) {
      return Optional.empty();
    }
    if (bytes.remaining() < Integer.BYTES || bytes.getInt() != checksum(file, bytes.array())) {
      return Optional.empty();
    }
    List<Level> levels = new ArrayList<>();
    while (bytes.hasRemaining()) {
      float error = bytes.getFloat();
      int[] indices = new int[bytes.getInt()];
      Arrays.setAll(indices, _ -> bytes.getInt());
      levels.add(new Level(indices, error));
    }
    return Optional.of(levels);
  }

  private List<Level> write(Path file, List<Level> levels) {
    int words = 1 + levels.stream().mapToInt(level -> 2 + level.indices().length).sum();
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * words).position(Integer.BYTES);
    for (Level level : levels) {
      bytes.putFloat(level.error()).putInt(level.indices().length);
      Arrays.stream(level.indices()).forEach(bytes::putInt);
    }
    bytes.putInt(0, checksum(file, bytes.array()));
    try {
      Path parent = Files.createDirectories(folder.get());
      if (!swept.getAndSet(true)) {
        sweep(parent);
      }
      Files.write(file, bytes.array());
    } catch (IOException e) {
      System.getLogger("dev.diorama.levels").log(System.Logger.Level.DEBUG, "Not cached", e);
    }
    return levels;
  }

  private static void sweep(Path folder) throws IOException {
    Instant oldest = Instant.now().minus(KEPT);
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        if (Files.getLastModifiedTime(file).toInstant().isBefore(oldest)) {
          Files.deleteIfExists(file);
        }
      }
    }
  }

  /** Of all after the first word, and of the name, so that no file can stand in for another. */
  private static int checksum(Path file, byte[] bytes) {
    CRC32C sum = new CRC32C();
    sum.update(bytes, Integer.BYTES, bytes.length - Integer.BYTES);
    return (int) sum.getValue() ^ String.valueOf(file.getFileName()).hashCode();
  }
}
