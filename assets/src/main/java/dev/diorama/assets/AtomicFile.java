package dev.diorama.assets;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file so that a crash or a full disk at any moment leaves the old one or the new one. */
public final class AtomicFile {
  private static final int MAX_LINKS = 40;

  /** Writes a file's content into an empty channel or stream, which it leaves open. */
  @FunctionalInterface
  public interface Content<T> {
    void writeTo(T out) throws IOException;
  }

  private AtomicFile() {}

  public static void write(Path file, Content<OutputStream> content) {
    writeChannel(
        file,
        channel -> {
          OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
          content.writeTo(out);
          out.flush();
        });
  }

  /** For formats that go back to fill in a header. */
  public static void writeChannel(Path file, Content<FileChannel> content) {
    try {
      Path target = followLinks(file.toAbsolutePath());
      String name = ".diorama-%016x.tmp".formatted(ThreadLocalRandom.current().nextLong());
      Path temporary = target.resolveSibling(name);
      try {
        try (FileChannel channel = FileChannel.open(temporary, CREATE_NEW, WRITE)) {
          takePermissions(target, temporary);
          content.writeTo(channel);
          channel.force(false);
        }
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(temporary);
      }
    } catch (IOException e) {
      throw Refusal.cannotWrite(file, e);
    }
  }

  /** Unlike {@link Path#toRealPath}, this also follows a link whose target is yet to be made. */
  public static Path followLinks(Path file) throws IOException {
    Path target = file;
    for (int links = 0; Files.isSymbolicLink(target); links++) {
      if (links == MAX_LINKS) {
        throw new FileSystemException(file.toString(), null, "its links form a loop");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }

  private static void takePermissions(Path target, Path temporary) throws IOException {
    if (!Files.exists(target)) {
      return;
    }
    if (!Files.isRegularFile(target)) {
      throw new FileSystemException(target.toString(), null, "it is not a file");
    }
    if (!Files.isWritable(target)) {
      throw new AccessDeniedException(target.toString());
    }
    var view = Files.getFileAttributeView(target, PosixFileAttributeView.class);
    if (view != null) {
      Files.setPosixFilePermissions(temporary, view.readAttributes().permissions());
    }
  }
}
