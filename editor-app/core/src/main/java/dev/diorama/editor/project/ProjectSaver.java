package dev.diorama.editor.project;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.FileType;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Saves projects so that no editor overwrites another's work unasked. Call it from a worker. */
public final class ProjectSaver {
  private ProjectSaver() {}

  /** Saves to the origin's project. If that has changed since, it writes and returns nothing. */
  public static Optional<ProjectLocation> save(
      Document document, ProjectLocation origin, UserFolders user, Progress progress) {
    return exclusively(
        user,
        () ->
            origin.hasChanged()
                ? Optional.empty()
                : Optional.of(write(document, origin, origin.project().orElseThrow(), progress)));
  }

  /** Saves to a file that the user has named, whatever is there. */
  public static ProjectLocation saveAs(
      Document document, ProjectLocation from, Path file, UserFolders user, Progress progress) {
    return exclusively(user, () -> write(document, from, file, progress));
  }

  /** With the basic shapes, so that the first edit of it changes no more than itself. */
  private static ProjectLocation write(
      Document document, ProjectLocation from, Path file, Progress progress) {
    if (!FileType.PROJECT.matches(file)) {
      throw new Refusal(
          "%s: a project's name must end in .%s or .%s."
              .formatted(file, ProjectFile.ZIP_SUFFIX, ProjectFile.TEXT_SUFFIX));
    }
    ProjectFile.write(AddShapes.into(document), from.file(), file, progress);
    return ProjectLocation.of(file);
  }

  /** The lock is the system's, so it ends with the process, however that ends. */
  private static synchronized <T> T exclusively(UserFolders user, Supplier<T> save) {
    try (var _ = awaitTurn(user)) {
      return save.get();
    } catch (IOException e) {
      throw Refusal.cannot("unlock", user.data(), e);
    }
  }

  /** A home folder that is read-only, or has no locks, must not keep anyone from saving. */
  private static @Nullable FileChannel awaitTurn(UserFolders user) {
    FileChannel turn = null;
    try {
      turn = FileChannel.open(UserFolders.made(user.data()).resolve("saving"), CREATE, WRITE);
      turn.lock();
    } catch (IOException | Refusal _) {
      // Only two editors that save one project at the same moment would notice.
    }
    return turn;
  }
}
