package dev.diorama.assets.volume;

import dev.diorama.assets.Blob;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The file system itself. */
final class DiskVolume extends Volume {
  private final Function<Path, Blob> loader;

  DiskVolume(Function<Path, Blob> loader) {
    this.loader = loader;
  }

  @Override
  public boolean isFile(Path path) {
    return Files.isRegularFile(path);
  }

  @Override
  public boolean isFolder(Path path) {
    return Files.isDirectory(path);
  }

  @Override
  public Path real(Path path) throws IOException {
    return path.toRealPath();
  }

  @Override
  public List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    }
  }

  @Override
  InputStream open(Path file) throws IOException {
    return Files.newInputStream(file);
  }

  @Override
  Blob load(Path file) {
    return loader.apply(file);
  }

  @Override
  public Optional<Path> archive() {
    return Optional.empty();
  }
}
