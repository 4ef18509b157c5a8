package dev.diorama.assets;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Content-addressed sidecar files, which an export writes beside its main one. Their names need no
 * escaping, and hold a hash of their content, so none overwrites another model's.
 */
public final class SideFiles {
  /** How many of its hash's digits a name has. */
  static final int DIGITS = 12;

  private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9_-]+");
  private static final int MAX_HINT = 48;

  private final Path main;
  private final FileTransaction transaction;
  private final Set<String> used = new HashSet<>();

  private SideFiles(Path main, FileTransaction transaction) {
    this.main = main;
    this.transaction = transaction;
  }

  /**
   * Runs an export, which adds its side files and returns the content of the main one. If that is a
   * link, they go beside its target. No file appears until all are written. Afterwards, side files
   * that only the replaced file used are deleted.
   */
  public static void write(
      Path file, Function<SideFiles, AtomicFile.Content<OutputStream>> export) {
    try {
      Path main = AtomicFile.followLinks(file.toAbsolutePath());
      StaleSideFiles stale = StaleSideFiles.of(main);
      try (FileTransaction transaction = new FileTransaction(main)) {
        SideFiles files = new SideFiles(main, transaction);
        transaction.commit(AtomicFile.buffered(export.apply(files)));
        stale.removeAllBut(files.used);
      }
    } catch (IOException e) {
      throw Refusal.cannotWrite(file, e);
    }
  }

  /** The name for content with this hash. {@code hint} is any text that helps to recognise it. */
  public static String name(String hint, String hash, String suffix) {
    String safe = UNSAFE.matcher(hint).replaceAll("_");
    safe = safe.substring(0, Math.min(safe.length(), MAX_HINT));
    return "%s-%s.%s".formatted(safe.isEmpty() ? "file" : safe, hash.substring(0, DIGITS), suffix);
  }

  /** Keeps a file of an earlier export, which the new main file still names. */
  public void keep(String name) {
    used.add(name);
  }

  /** Writes a side file, and returns its name. */
  public String add(String hint, String suffix, Blob bytes) {
    return add(hint, bytes.hash(), suffix, bytes::writeTo);
  }

  /**
   * The same for streamed content, which is written twice: first to hash it, and then to the file.
   */
  public String add(String hint, String suffix, AtomicFile.Content<OutputStream> content) {
    try {
      return add(hint, Blob.hash(content), suffix, content);
    } catch (IOException e) {
      throw Refusal.cannot("write", main, e);
    }
  }

  private String add(
      String hint, String hash, String suffix, AtomicFile.Content<OutputStream> content) {
    for (int attempt = 1; ; attempt++) {
      String name = name(hint, hash, attempt == 1 ? suffix : attempt + "." + suffix);
      Path file = main.resolveSibling(name);
      if (transaction.hasSideFile(name)) {
        return name;
      }
      if (!Files.exists(file, NOFOLLOW_LINKS)) {
        stage(name, content);
      } else if (!holds(file, hash)) {
        // An earlier export wrote it, but it has been edited since.
        continue;
      }
      used.add(name);
      return name;
    }
  }

  private void stage(String name, AtomicFile.Content<OutputStream> content) {
    try {
      transaction.addSideFile(name, AtomicFile.buffered(content));
    } catch (IOException e) {
      throw Refusal.cannotWrite(main.resolveSibling(name), e);
    }
  }

  /** Whether the file can be read, and its hash begins with these digits. */
  static boolean holds(Path file, String digits) {
    try {
      return Files.isRegularFile(file)
          && Blob.hash(out -> Files.copy(file, out)).startsWith(digits);
    } catch (IOException _) {
      return false;
    }
  }
}
