package dev.diorama.editor.project;

import dev.diorama.assets.DiskCache;
import dev.diorama.assets.OperatingSystem;
import dev.diorama.assets.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Where the editor keeps what belongs to the user and to no project. */
public record UserFolders(Path config, Path data) {
  private static final long CACHE_BYTES = 1L << 30;

  /** The platform's usual places. */
  public static UserFolders standard() {
    return new UserFolders(
        usual("config", "APPDATA", "Application Support", "XDG_CONFIG_HOME", ".config"),
        usual("data", "LOCALAPPDATA", "Application Support", "XDG_DATA_HOME", ".local/share"));
  }

  /** The platform's place for what can be made again. */
  public static Path cache() {
    return usual("cache", "LOCALAPPDATA", "Caches", "XDG_CACHE_HOME", ".cache");
  }

  /** One of the caches that lie there. */
  public static DiskCache cache(String name) {
    return new DiskCache(() -> cache().resolve(name), CACHE_BYTES);
  }

  /** The images that exports have encoded. */
  public static DiskCache textureCache() {
    return cache("textures");
  }

  /** Both within one folder. */
  public static UserFolders under(Path folder) {
    return new UserFolders(folder.resolve("config"), folder.resolve("data"));
  }

  public Path recovery() {
    return data.resolve("recovery");
  }

  public Path logs() {
    return data.resolve("logs");
  }

  /** Whether files can be made in a folder, which need not exist yet. A full disk does not show. */
  public static boolean isWritable(Path folder) {
    Path parent = folder.toAbsolutePath().getParent();
    return (Files.exists(folder) || parent == null)
        ? Files.isDirectory(folder) && Files.isWritable(folder)
        : isWritable(parent);
  }

  /** Makes the folder if it is not there, and returns it. */
  public static Path made(Path folder) {
    try {
      return Files.createDirectories(folder);
    } catch (IOException e) {
      throw Refusal.cannotWrite(folder, e);
    }
  }

  /**
   * By each platform's convention: Windows' variable, a folder in macOS's library, or the XDG
   * variable with its default.
   */
  private static Path usual(
      String kind, String windows, String mac, String xdg, String xdgDefault) {
    // For a user with no home Java says "?", which must not become a folder in the current one.
    Path home = Path.of("/").resolve(System.getProperty("user.home"));
    return switch (OperatingSystem.CURRENT) {
      case WINDOWS -> fromEnvironment(windows).orElse(home).resolve("Diorama", kind);
      case MACOS -> home.resolve("Library", mac, "dev.Diorama");
      case OTHER -> fromEnvironment(xdg).orElse(home.resolve(xdgDefault)).resolve("diorama");
    };
  }

  private static Optional<Path> fromEnvironment(String variable) {
    return Optional.ofNullable(System.getenv(variable)).map(Path::of).filter(Path::isAbsolute);
  }
}
