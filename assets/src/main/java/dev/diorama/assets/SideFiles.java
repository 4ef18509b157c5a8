package dev.diorama.assets;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * The files that an export writes beside its main one. Their names need no escaping anywhere, and
 * differ whenever their content does, so none takes the place of another model's.
 */
public final class SideFiles {
  private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9_-]+");
  private static final int MAX_HINT = 48;

  private final Path main;
  private final List<Path> created = new ArrayList<>();

  private SideFiles(Path main) {
    this.main = main;
  }

  /** Runs an export, which writes {@code main} last. If it fails, its new side files go again. */
  public static void write(Path main, Consumer<SideFiles> export) {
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
  }

  /** The name for content with this hash. {@code hint} is any text that helps to recognise it. */
  public static String name(String hint, String hash, String suffix) {
    String safe = UNSAFE.matcher(hint).replaceAll("_");
    safe = safe.substring(0, Math.min(safe.length(), MAX_HINT));
    return "%s-%s.%s".formatted(safe.isEmpty() ? "file" : safe, hash.substring(0, 12), suffix);
  }

  /** Writes a side file, and returns its name. */
  public String add(
      String hint, String hash, String suffix, AtomicFile.Content<OutputStream> content) {
    for (int attempt = 1; ; attempt++) {
      String name = name(hint, hash, attempt == 1 ? suffix : attempt + "." + suffix);
      Path file = main.resolveSibling(name);
      if (!Files.exists(file)) {
        AtomicFile.write(file, content);
        created.add(file);
        return name;
      }
      // An earlier export wrote it, but someone may have painted on it since.
      if (holds(file, content)) {
        return name;
      }
    }
  }

  private static boolean holds(Path file, AtomicFile.Content<OutputStream> content) {
    try {
      return Files.isRegularFile(file)
          && Blob.hash(out -> Files.copy(file, out)).equals(Blob.hash(content));
    } catch (IOException e) {
      throw Refusal.cannot("read", file, e);
    }
  }
}
