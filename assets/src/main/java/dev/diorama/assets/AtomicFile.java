package dev.diorama.assets;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Atomic replacement by rename: a crash or a full disk at any moment leaves the old file or the new
 * one. The new one has the old one's owner, group, permissions and extended attributes.
 */
public final class AtomicFile {
  private static final int MAX_LINKS = 40;

  /** Writes a file's content into an empty channel or stream, which it leaves open. */
  @FunctionalInterface
  public interface Content<T> {
    void writeTo(T out) throws IOException;
  }

  private AtomicFile() {}

  public static void write(Path file, Content<OutputStream> content) {
    writeChannel(file, buffered(content));
  }

  /** For formats that go back to fill in a header. */
  public static void writeChannel(Path file, Content<FileChannel> content) {
    try (FileTransaction transaction = new FileTransaction(followLinks(file.toAbsolutePath()))) {
      transaction.commit(content);
    } catch (IOException e) {
      throw Refusal.cannotWrite(file, e);
    }
  }

  static Content<FileChannel> buffered(Content<OutputStream> content) {
    return channel -> {
      OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
      content.writeTo(out);
      out.flush();
    };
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
}
