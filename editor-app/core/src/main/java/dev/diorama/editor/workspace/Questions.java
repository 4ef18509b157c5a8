package dev.diorama.editor.workspace;

import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.project.PresetDestinations;
import dev.diorama.editor.project.RecoverableWork;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * What a workspace cannot decide by itself. The window asks the user, and the command line goes by
 * its options. To say no, a method that returns nothing and takes no answers throws.
 */
public interface Questions {
  /**
   * Where models may read, for one piece of work. Its permit is called from a worker, and may wait.
   */
  ReadAccess readAccess();

  /**
   * Returns only if a preset may write a file that this user has not agreed to. A worker calls it,
   * and may wait.
   */
  void permitPreset(String preset, Path file, PresetDestinations destinations);

  /** Before unsaved work is dropped. With neither answer, the work stays open. */
  void askToSave(String name, Runnable save, Runnable discard);

  /** Before a project is overwritten that holds something which the open document does not. */
  void askToOverwrite(String problem, String explanation, Runnable saveCopy, Runnable overwrite);

  /**
   * Something else has written the open project, and there is unsaved work. With no answer, that
   * work stays open.
   */
  void askToReopen(String name, Runnable discardAndOpen, Runnable saveCopy);

  /** Before unsaved work is dropped for the saved version. Only a user can ask for that. */
  default void askToRevert(String name, Runnable revert) {}

  /** The answer is a project's name, which may be overwritten. */
  void askWhereToSave(Consumer<Path> then);

  void askWhereSourcesAre(Consumer<Path> then);

  void askToRecover(RecoverableWork work, Runnable recover, Runnable discard, Runnable later);
}
