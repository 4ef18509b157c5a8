package dev.diorama.editor.project;

import dev.diorama.assets.Refusal;
import dev.dirs.ProjectDirectories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where the editor keeps what belongs to the user and to no project. */
public record UserFolders(Path config, Path data) {
  /** The platform's usual places. */
  public static UserFolders standard() {
    ProjectDirectories folders = platform();
    return new UserFolders(Path.of(folders.configDir), Path.of(folders.dataLocalDir));
  }

  /** The platform's place for what can be made again. */
  public static Path cache() {
    return Path.of(platform().cacheDir);
  }

  /** Both within one folder. */
  public static UserFolders under(Path folder) {
    return new UserFolders(folder.resolve("config"), folder.resolve("data"));
  }

  /** Makes the folder if it is not there, and returns it. */
  public static Path made(Path folder) {
    try {
      return Files.createDirectories(folder);
    } catch (IOException e) {
      throw Refusal.cannot("make the folder", folder, e);
    }
  }

  private static ProjectDirectories platform() {
    return ProjectDirectories.from("dev", "", "Diorama");
  }
}
