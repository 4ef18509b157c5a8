package dev.diorama.assets;

import java.nio.file.Path;
import java.text.Normalizer;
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

  /** The name without its suffix. */
  public static String stem(Path file) {
    return stem(name(file));
  }

  public static String stem(String name) {
    int dot = name.lastIndexOf('.');
    return dot <= 0 ? name : name.substring(0, dot);
  }
}
