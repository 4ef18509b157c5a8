package dev.diorama.assets;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The temporary files of one write, named {@code .diorama-PROCESS-WRITE-NUMBER.tmp}. They are
 * removed when this is closed, or else when the JVM exits, as on SIGINT and SIGTERM. Those that a
 * kill leaves are removed by the next write in their folder.
 */
final class TemporaryFiles implements AutoCloseable {
  private static final Pattern NAME =
      Pattern.compile("(\\.diorama-(\\d{1,18})-\\p{XDigit}+-)\\d+\\.tmp");
  private static final long PROCESS = ProcessHandle.current().pid();

  /** The prefixes of this process's writes that are under way. */
  private static final Set<String> OPEN = ConcurrentHashMap.newKeySet();

  /**
   * A folder is not swept again until this many times the duration of its last sweep has passed.
   */
  private static final int SWEEP_INTERVAL_FACTOR = 50;

  private record Sweep(Path folder, long nextNanos) {}

  private static volatile @Nullable Sweep lastSweep;

  private final Path folder;
  private final String prefix =
      ".diorama-" + PROCESS + "-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + "-";
  private int count;

  TemporaryFiles(Path folder) {
    this.folder = folder;
    sweep();
    OPEN.add(prefix);
  }

  private void sweep() {
    Sweep last = lastSweep;
    long start = System.nanoTime();
    if (last == null || !last.folder().equals(folder) || start - last.nextNanos() > 0) {
      removeAbandoned();
      lastSweep = new Sweep(folder, start + SWEEP_INTERVAL_FACTOR * (System.nanoTime() - start));
    }
  }

  /** A name for another file, which the caller makes. It must {@link #lock} the first. */
  Path next() {
    Path file = file(prefix, count++);
    // This runs after all shutdown hooks, so a hook can still finish a save.
    file.toFile().deleteOnExit();
    return file;
  }

  private Path file(String write, int number) {
    return folder.resolve(write + number + ".tmp");
  }

  /**
   * Locks a write's first file. The lock shows that the write is under way to processes that cannot
   * see this one's id, such as those on other machines or in containers.
   */
  static void lock(FileChannel first) {
    try {
      var _ = first.tryLock();
    } catch (IOException _) {
      // This file system has no locks, so nobody takes the file for abandoned either.
    }
  }

  private void removeAbandoned() {
    Map<String, Boolean> abandoned = new HashMap<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        Matcher name = NAME.matcher(FileNames.name(file));
        if (name.matches()
            && abandoned.computeIfAbsent(
                name.group(1), write -> isAbandoned(write, Long.parseLong(name.group(2))))) {
          Files.deleteIfExists(file);
        }
      }
    } catch (IOException | DirectoryIteratorException _) {
      // They are another user's, or the folder cannot be listed. Neither stops the write.
    }
  }

  private boolean isAbandoned(String write, long process) {
    if (process == PROCESS ? OPEN.contains(write) : ProcessHandle.of(process).isPresent()) {
      return false;
    }
    Path first = file(write, 0);
    if (!Files.isRegularFile(first, NOFOLLOW_LINKS)) {
      return true;
    }
    try (FileChannel channel = FileChannel.open(first, READ)) {
      return channel.tryLock(0, Long.MAX_VALUE, true) != null;
    } catch (IOException | OverlappingFileLockException _) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    try {
      while (count > 0) {
        Files.deleteIfExists(file(prefix, --count));
      }
    } finally {
      OPEN.remove(prefix);
    }
  }
}
