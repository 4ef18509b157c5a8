package dev.diorama.assets;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;

/** The parts of a file's name. */
public final class FileNames {
  private FileNames() {}

  public static String name(Path file) {
    Path name = file.getFileName();
    return (name == null ? file : name).toString();
  }

  /** The suffix in lower case, without its dot; empty if there is none. */
  public static String suffix(Path file) {
    String name = name(file);
    int dot = name.lastIndexOf('.');
    return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  /** For comparing: Windows and macOS ignore case, and macOS writes accents apart from letters. */
  public static String folded(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  /** How many trailing components two paths have in common, with either kind of slash. */
  public static int sharedEnding(String one, String other) {
    List<String> a = List.of(folded(one).split("[/\\\\]", -1)).reversed();
    List<String> b = List.of(folded(other).split("[/\\\\]", -1)).reversed();
    int count = 0;
    while (count < Math.min(a.size(), b.size()) && a.get(count).equals(b.get(count))) {
      count++;
    }
    return count;
  }

  /** The name without its suffix. */
  public static String stem(Path file) {
    return stem(name(file));
  }

  public static String stem(String name) {
    int dot = name.lastIndexOf('.');
    return dot <= 0 ? name : name.substring(0, dot);
  }
}
