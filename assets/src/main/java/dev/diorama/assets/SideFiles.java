package dev.diorama.assets;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * The files that an export writes beside its main one. Their names need no escaping anywhere, and
 * differ whenever their content does, so none takes the place of another model's.
 */
public final class SideFiles {
  /** How many of its hash's digits a name has. */
  static final int DIGITS = 12;

  private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9_-]+");
  private static final int MAX_HINT = 48;

  private final Path main;
  private final List<Path> created = new ArrayList<>();
  private final Set<String> used = new HashSet<>();

  private SideFiles(Path main) {
    this.main = main;
  }

  /**
   * Runs an export, which writes {@code main} last. Then the side files go that only the file which
   * it replaced had used. If it fails, its own new ones go instead.
   */
  public static void write(Path main, Consumer<SideFiles> export) {
    StaleSideFiles leftovers = StaleSideFiles.of(main);
    SideFiles files = new SideFiles(main);
    try {
      export.accept(files);
    } catch (RuntimeException e) {
      for (Path file : files.created) {
        try {
          Files.deleteIfExists(file);
        } catch (IOException failure) {
          e.addSuppressed(failure);
        }
      }
      throw e;
    }
    leftovers.removeAllBut(files.used);
  }

  /** The name for content with this hash. {@code hint} is any text that helps to recognise it. */
  public static String name(String hint, String hash, String suffix) {
    String safe = UNSAFE.matcher(hint).replaceAll("_");
    safe = safe.substring(0, Math.min(safe.length(), MAX_HINT));
    return "%s-%s.%s".formatted(safe.isEmpty() ? "file" : safe, hash.substring(0, DIGITS), suffix);
  }

  /** Writes a side file, and returns its name. */
  public String add(String hint, String suffix, Blob bytes) {
    return add(hint, bytes.hash(), suffix, bytes::writeTo);
  }

  /** The same for content that is not in one piece. It is asked for twice. */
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
      if (!Files.exists(file, NOFOLLOW_LINKS)) {
        AtomicFile.write(file, content);
        created.add(file);
      } else if (!holds(file, hash)) {
        // An earlier export wrote it, but someone has painted on it since.
        continue;
      }
      used.add(name);
      return name;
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
