package dev.diorama.assets;

import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Garbage collection of the side files of an export that is about to be replaced. No list of them
 * is kept. A file is ours if its content has the hash in its name, and it is in use while a model
 * or page in its folder mentions that hash. Where a file cannot be read, all stay.
 */
final class StaleSideFiles {
  private static final Pattern NAME =
      Pattern.compile("[\\w-]+-([0-9a-f]{" + SideFiles.DIGITS + "})\\.[\\w.]+");
  private static final Set<String> REFERRING_SUFFIXES = Set.of("gltf", "obj", "mtl", "html", "js");

  private final Path main;

  /** The folder's files by the digits in their names; the others are under the empty string. */
  private final Map<String, List<Path>> files;

  private final Set<String> old;

  private StaleSideFiles(Path main, Map<String, List<Path>> files) {
    this.main = main;
    this.files = files;
    old = referencedBy(withHash("").filter(main::equals));
  }

  static StaleSideFiles of(Path file) {
    Path main = file.toAbsolutePath();
    try (Stream<Path> folder = Files.exists(main) ? Files.list(main.getParent()) : Stream.empty()) {
      return new StaleSideFiles(
          main, folder.filter(Files::isRegularFile).collect(groupingBy(StaleSideFiles::digits)));
    } catch (IOException | UncheckedIOException _) {
      return new StaleSideFiles(main, Map.of());
    }
  }

  /** Removes those that have none of these names, unless another model uses them. */
  void removeAllBut(Set<String> names) {
    List<Path> stale =
        old.stream()
            .flatMap(this::withHash)
            .filter(file -> !names.contains(FileNames.name(file)))
            .toList();
    if (stale.isEmpty()) {
      return;
    }
    try {
      Set<String> shared = referencedBy(withHash("").filter(file -> !file.equals(main)));
      for (Path file : stale) {
        if (!shared.contains(digits(file)) && SideFiles.holds(file, digits(file))) {
          Files.deleteIfExists(file);
        }
      }
    } catch (IOException | UncheckedIOException _) {
      // The export itself is whole, so this is no failure of it.
    }
  }

  private Stream<Path> withHash(String digits) {
    return files.getOrDefault(digits, List.of()).stream();
  }

  private static String digits(Path file) {
    Matcher name = NAME.matcher(FileNames.name(file));
    return name.matches() ? name.group(1) : "";
  }

  /** Through side files too: an OBJ names its material library, and that names the images. */
  private Set<String> referencedBy(Stream<Path> mains) {
    Set<String> found = new HashSet<>();
    Deque<Path> unread = new ArrayDeque<>(mains.toList());
    while (!unread.isEmpty()) {
      Path file = unread.removeFirst();
      if (REFERRING_SUFFIXES.contains(FileNames.suffix(file))) {
        hashesIn(file).stream().filter(found::add).flatMap(this::withHash).forEach(unread::add);
      }
    }
    return found;
  }

  /**
   * Every hash between a hyphen and a dot. The file is streamed, since it may be one line of
   * gigabytes.
   */
  private static Set<String> hashesIn(Path file) {
    Set<String> found = new HashSet<>();
    byte[] block = new byte[1 << 16];
    byte[] run = new byte[SideFiles.DIGITS];
    int length = -1;
    try (InputStream in = Files.newInputStream(file)) {
      for (int count = in.read(block); count >= 0; count = in.read(block)) {
        for (int i = 0; i < count; i++) {
          byte next = block[i];
          if (length == run.length && next == '.') {
            found.add(new String(run, StandardCharsets.US_ASCII));
          }
          if (length >= 0 && length < run.length && HexFormat.isHexDigit(next)) {
            run[length++] = next;
          } else {
            length = next == '-' ? 0 : -1;
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return found;
  }
}
