package dev.diorama.assets;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Writes a file and its side files under temporary names, and renames them once all are whole, the
 * main file last. Closing it removes whatever was not renamed. For one thread.
 */
final class FileTransaction implements AutoCloseable {
  private final Path target;
  private final TemporaryFiles temporaries;
  private final Path temporary;
  private final Optional<FileOwnership> ownership;
  private final FileChannel channel;

  /** By its final name, each side file's temporary file. */
  private final Map<String, Path> sideFiles = new LinkedHashMap<>();

  /** The target is absolute, and not a link. */
  FileTransaction(Path target) throws IOException {
    this.target = target;
    boolean replaces = Files.exists(target);
    if (replaces && !Files.isRegularFile(target)) {
      throw new FileSystemException(target.toString(), null, "it is not a file");
    }
    if (replaces && !Files.isWritable(target)) {
      throw new AccessDeniedException(target.toString());
    }
    ownership = replaces ? FileOwnership.of(target) : Optional.empty();
    temporaries = new TemporaryFiles(target.resolveSibling("."));
    temporary = temporaries.next();
    try {
      if (replaces) {
        copyExtendedAttributes();
      }
      channel = FileChannel.open(temporary, CREATE, TRUNCATE_EXISTING, WRITE);
    } catch (IOException e) {
      temporaries.close();
      throw e;
    }
    TemporaryFiles.lock(channel);
    ownership.ifPresent(old -> old.applyTo(temporary));
  }

  /** Java reaches access control lists and security labels only by copying the whole file. */
  private void copyExtendedAttributes() throws IOException {
    try {
      Files.copy(target, temporary, COPY_ATTRIBUTES);
    } catch (IOException _) {
      // The old file may be unreadable, or too large to copy. The write goes on without them.
      Files.deleteIfExists(temporary);
    }
  }

  boolean hasSideFile(String name) {
    return sideFiles.containsKey(name);
  }

  /** Those who may read the main file may read its side files, and nobody else. */
  void addSideFile(String name, AtomicFile.Content<FileChannel> content) throws IOException {
    Path file = temporaries.next();
    try (FileChannel side = FileChannel.open(file, CREATE_NEW, WRITE)) {
      ownership.ifPresent(main -> main.applyTo(file));
      content.writeTo(side);
      side.force(false);
    }
    sideFiles.put(name, file);
  }

  /** Writes the main file, and gives every file its name. */
  void commit(AtomicFile.Content<FileChannel> content) throws IOException {
    content.writeTo(channel);
    channel.force(false);
    for (Map.Entry<String, Path> side : sideFiles.entrySet()) {
      Files.move(side.getValue(), target.resolveSibling(side.getKey()), ATOMIC_MOVE);
    }
    channel.close();
    Files.move(temporary, target, ATOMIC_MOVE);
  }

  @Override
  public void close() throws IOException {
    try (temporaries) {
      channel.close();
    }
  }
}
