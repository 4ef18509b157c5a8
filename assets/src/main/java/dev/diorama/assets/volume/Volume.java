package dev.diorama.assets.volume;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The disk, or one zip. A file in a zip has the path that it would have if the zip were a folder,
 * such as {@code kit.zip/models/wall.fbx}, and neither kind of volume sees the other's files. It
 * keeps what it has listed and read, so it serves one import or reload. Any thread may call it.
 */
public abstract sealed class Volume permits DiskVolume, ZipVolume {
  private final Map<Path, Map<String, List<Path>>> listings = new ConcurrentHashMap<>();
  private final Map<Path, List<Path>> subfolders = new ConcurrentHashMap<>();
  private final Map<Path, WeakReference<Blob>> contents = new ConcurrentHashMap<>();

  Volume() {}

  /** {@code loader} reads a file whole. */
  public static Volume disk(Function<Path, Blob> loader) {
    return new DiskVolume(loader);
  }

  public abstract boolean isFile(Path path);

  public abstract boolean isFolder(Path path);

  /** The absolute path with links resolved. */
  public abstract Path real(Path path) throws IOException;

  /** A folder's entries, in no order. */
  public abstract List<Path> list(Path folder) throws IOException;

  abstract InputStream open(Path file) throws IOException;

  abstract Blob load(Path file);

  /** The zip, if this is one. */
  public abstract Optional<Path> archive();

  public boolean exists(Path path) {
    return isFile(path) || isFolder(path);
  }

  /**
   * A folder's content by {@linkplain FileNames#folded folded} name; nothing if it cannot be
   * listed.
   */
  public Map<String, List<Path>> byName(Path folder) {
    return listings.computeIfAbsent(
        folder,
        _ -> {
          try {
            return list(folder).stream()
                .collect(Collectors.groupingBy(file -> FileNames.folded(FileNames.name(file))));
          } catch (IOException _) {
            return Map.of();
          }
        });
  }

  /** The folders in a folder, in order. */
  public List<Path> folders(Path folder) {
    return subfolders.computeIfAbsent(
        folder,
        _ ->
            byName(folder).values().stream()
                .flatMap(List::stream)
                .filter(this::isFolder)
                .sorted()
                .toList());
  }

  /**
   * The models of a kit get the very same blob for a texture that they share, so it is held and
   * hashed once.
   */
  public Blob read(Path file) {
    WeakReference<Blob> known = contents.get(file);
    Blob content = known == null ? null : known.get();
    if (content == null) {
      content = load(file);
      contents.put(file, new WeakReference<>(content));
    }
    return content;
  }

  /** At most so many of a file's first bytes. */
  public Blob header(Path file, int bytes) throws IOException {
    try (InputStream in = open(file)) {
      return Blob.of(in.readNBytes(bytes));
    }
  }
}
