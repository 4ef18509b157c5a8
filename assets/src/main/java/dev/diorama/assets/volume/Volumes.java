package dev.diorama.assets.volume;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** The disk, and the zips that one import or reload has opened. Any thread may call it. */
public final class Volumes implements AutoCloseable {
  public static final String ZIP_SUFFIX = "zip";

  private final Volume disk;
  private final Map<Path, ZipVolume> zips = new HashMap<>();
  private final Map<Path, Refusal> refused = new HashMap<>();

  public Volumes() {
    this(Blob::read);
  }

  /** {@code loader} reads a file on disk whole. */
  public Volumes(Function<Path, Blob> loader) {
    disk = Volume.disk(loader);
  }

  public static boolean isZip(Path path) {
    return hasZipName(path) && Files.isRegularFile(path);
  }

  public static boolean hasZipName(Path path) {
    return FileNames.suffix(path).equals(ZIP_SUFFIX);
  }

  /** The file on disk that changes when this one does: the zip that holds it, or else itself. */
  public static Path onDisk(Path file) {
    return onDisk(file, Volumes::isZip);
  }

  /** The same by another test of what is a zip, for one that is gone. */
  public static Path onDisk(Path file, Predicate<Path> isZip) {
    for (Path above = file.getParent(); above != null; above = above.getParent()) {
      if (isZip.test(above)) {
        return above;
      }
    }
    return file;
  }

  /**
   * The volume that a path is in, where a zip is its own top folder. It refuses a zip that cannot
   * be read.
   */
  public Volume of(Path path) {
    Path file = onDisk(path);
    return isZip(file) ? zip(file.toAbsolutePath().normalize()) : disk;
  }

  private synchronized Volume zip(Path file) {
    Refusal known = refused.get(file);
    if (known != null) {
      throw known;
    }
    try {
      return zips.computeIfAbsent(file, ZipVolume::new);
    } catch (Refusal e) {
      refused.put(file, e);
      throw e;
    }
  }

  public Blob read(Path file) {
    return of(file).read(file);
  }

  @Override
  public synchronized void close() {
    zips.values().forEach(ZipVolume::close);
  }
}
