package dev.diorama.assets.volume;

import dev.diorama.assets.Blob;
import dev.diorama.assets.ByteSizes;
import dev.diorama.assets.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * A zip, read in place. Nothing is ever written, so no name in it can do harm, and a link in it is
 * only a small file.
 */
final class ZipVolume extends Volume implements AutoCloseable {
  static final int MAX_ENTRIES = 100_000;
  private static final long MAX_BYTES = 8L << 30;

  /** Text geometry packs about tenfold, and a blank texture a thousandfold. */
  private static final int MAX_RATIO = 100;

  private static final long BYTES_AT_ANY_RATIO = 1L << 30;
  private static final int MAX_DEPTH = 64;

  private final Path root;
  private final ZipFile zip;
  private final Map<Path, ZipEntry> files = new HashMap<>();
  private final Map<Path, Set<Path>> folders = new HashMap<>();

  /** The path is absolute and normal. */
  ZipVolume(Path root) {
    this.root = root;
    zip = openZip(root);
    try {
      checkLimits();
      folders.put(root, new HashSet<>());
      zip.stream().forEach(this::index);
    } catch (Refusal e) {
      close();
      throw e.in(root);
    }
  }

  /** macOS and Linux write names in UTF-8 without saying so, and Windows in its old code page. */
  private static ZipFile openZip(Path file) {
    try {
      try {
        return new ZipFile(file.toFile());
      } catch (ZipException _) {
        return new ZipFile(file.toFile(), Charset.forName("IBM437"));
      }
    } catch (ZipException e) {
      String cause = String.valueOf(e.getMessage());
      String problem =
          cause.contains("encrypted")
              ? "it has a password. Unpack it first."
              : cause.contains("compression method")
                  ? "it is packed with another method than Deflate. Unpack it first."
                  : "it is no zip, or is damaged or cut short (%s).".formatted(cause);
      throw new Refusal(problem, e).in(file);
    } catch (IOException e) {
      throw Refusal.cannot("read", file, e);
    }
  }

  private void checkLimits() {
    if (zip.size() > MAX_ENTRIES) {
      throw new Refusal(
          "it holds %,d files, and the limit is %,d. Unpack it first."
              .formatted(zip.size(), MAX_ENTRIES));
    }
    long limit = Math.clamp(MAX_RATIO * root.toFile().length(), BYTES_AT_ANY_RATIO, MAX_BYTES);
    if (zip.stream().mapToDouble(ZipEntry::getSize).sum() > limit) {
      throw new Refusal(
          "it unpacks to over %s, the limit for a zip of its size. Unpack it first."
              .formatted(ByteSizes.bytes(limit)));
    }
  }

  private void index(ZipEntry entry) {
    // Some of Windows' own tools write backslashes.
    String name = entry.getName().replace('\\', '/');
    List<String> steps =
        Stream.of(name.split("/", -1))
            .filter(step -> !step.isEmpty() && !step.equals("."))
            .toList();
    if (name.endsWith("/") || steps.isEmpty()) {
      return;
    }
    Path file =
        resolve(steps)
            .orElseThrow(() ->
                new Refusal(
                    "it holds \"%.200s\", which is no path within it."
                        .formatted(name.replaceAll("\\p{C}", "?"))));
    files.put(file, entry);
    for (Path path = file; !path.equals(root); path = Objects.requireNonNull(path.getParent())) {
      folders.computeIfAbsent(path.getParent(), _ -> new HashSet<>()).add(path);
    }
  }

  private Optional<Path> resolve(List<String> steps) {
    try {
      return Optional.of(root.resolve(String.join("/", steps)))
          .filter(
              file -> file.startsWith(root) && !steps.contains("..") && steps.size() <= MAX_DEPTH);
    } catch (InvalidPathException _) {
      return Optional.empty();
    }
  }

  private static Path normal(Path path) {
    return path.toAbsolutePath().normalize();
  }

  @Override
  public boolean isFile(Path path) {
    return files.containsKey(normal(path));
  }

  @Override
  public boolean isFolder(Path path) {
    return folders.containsKey(normal(path));
  }

  @Override
  public Path real(Path path) throws IOException {
    if (!exists(path)) {
      throw new NoSuchFileException(path.toString());
    }
    return normal(path);
  }

  @Override
  public List<Path> list(Path folder) {
    return List.copyOf(folders.getOrDefault(normal(folder), Set.of()));
  }

  private ZipEntry entry(Path file) throws IOException {
    ZipEntry entry = files.get(normal(file));
    if (entry == null) {
      throw new NoSuchFileException(file.toString());
    }
    return entry;
  }

  @Override
  InputStream open(Path file) throws IOException {
    return zip.getInputStream(entry(file));
  }

  @Override
  Blob load(Path file) {
    try (CheckedInputStream in = new CheckedInputStream(open(file), new CRC32())) {
      ZipEntry entry = entry(file);
      Blob.checkSize(file, entry.getSize());
      // No more is read than the zip has declared, so its limits hold whatever its data unpacks to.
      byte[] bytes = in.readNBytes((int) entry.getSize());
      if (in.getChecksum().getValue() != entry.getCrc()) {
        throw new ZipException("its zip is damaged");
      }
      return Blob.of(bytes);
    } catch (IOException e) {
      throw Refusal.cannot("read", file, e);
    }
  }

  @Override
  public Optional<Path> archive() {
    return Optional.of(root);
  }

  @Override
  public void close() {
    try {
      zip.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
