package dev.diorama.editor.project;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.feature.library.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Unsaved work that an editor left behind. It stays on disk until it is discarded, or has been
 * taken back through {@link Recovery#takeBack}.
 *
 * @param origin where it is to be saved: an untitled copy if its project has changed since
 * @param from what it was opened from
 */
public record RecoverableWork(
    ProjectLocation origin, ProjectLocation from, Instant time, Path folder) {
  /** All there is, the latest first. Work that cannot be read is warned of and left in place. */
  public static Outcome<List<RecoverableWork>> find(UserFolders user) {
    List<RecoverableWork> found = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    for (Path folder : RecoveryFolder.list(user.recovery())) {
      Path scene = folder.resolve(RecoveryFolder.SCENE);
      try {
        if (!RecoveryFolder.isAbandoned(folder)) {
          continue;
        }
        if (Files.exists(scene)) {
          ProjectLocation from = RecoveryFolder.origin(folder);
          ProjectLocation origin =
              from.hasChanged() ? ProjectLocation.untitled(from.name() + " (recovered)") : from;
          found.add(
              new RecoverableWork(
                  origin, from, Files.getLastModifiedTime(scene).toInstant(), folder));
        } else if (Files.isWritable(folder)) {
          RecoveryFolder.delete(folder);
        }
      } catch (IOException e) {
        warnings.add(Refusal.cannot("read", scene, e).getMessage());
      } catch (Refusal e) {
        warnings.add(e.getMessage());
      }
    }
    found.sort(Comparator.comparing(RecoverableWork::time).reversed());
    return new Outcome<>(found, warnings);
  }

  public boolean isCopy() {
    return !origin.equals(from);
  }

  /**
   * Whether a window that shows {@code shown} should offer it: its own file's, or one with none.
   */
  public boolean belongsIn(ProjectLocation shown) {
    Path file = from.file();
    return file == null || shown.file() == null || file.equals(shown.file()) || !Files.exists(file);
  }

  public void discard() {
    try {
      RecoveryFolder.delete(folder);
    } catch (IOException e) {
      throw Refusal.cannot("remove", folder, e);
    }
  }
}
