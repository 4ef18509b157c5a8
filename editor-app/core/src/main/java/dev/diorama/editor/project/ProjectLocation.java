package dev.diorama.editor.project;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.feature.library.FileType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The file that a window's work belongs to.
 *
 * @param name what the title shows
 * @param file absolute; null for an untitled scene
 * @param fingerprint that of a project as it was opened or last saved; empty for any other file
 */
public record ProjectLocation(String name, @Nullable Path file, String fingerprint) {
  public static ProjectLocation untitled(String name) {
    return new ProjectLocation(name, null, "");
  }

  /** A file as it is now. Take it before reading the file, so that no later change is missed. */
  public static ProjectLocation of(Path file) {
    return new ProjectLocation(
        FileNames.stem(file),
        ProjectFile.folderOf(file).resolve(FileNames.name(file)),
        FileType.PROJECT.matches(file) ? ProjectFile.fingerprint(file) : "");
  }

  /** Where Save writes without asking for a name: never to a model or an image. */
  public Optional<Path> project() {
    return fingerprint.isEmpty() ? Optional.empty() : Optional.ofNullable(file);
  }

  /** Whether something else has written the project since. One that is gone has nothing to lose. */
  public boolean hasChanged() {
    try {
      return project()
          .filter(Files::exists)
          .map(path -> !ProjectFile.fingerprint(path).equals(fingerprint))
          .orElse(false);
    } catch (Refusal _) {
      return true;
    }
  }
}
