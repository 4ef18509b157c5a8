package dev.diorama.editor.ui;

import dev.diorama.editor.project.UserFolders;
import java.nio.file.Path;
import java.util.List;

/**
 * Opens the sample and quits at its first picture. The launcher runs it with no display, to train
 * the window's ahead-of-time cache.
 */
public final class Rehearsal {
  private Rehearsal() {}

  /** The one argument is an empty folder, which stands in for the user's own. */
  public static void main(String[] args) {
    Launch launch =
        new Launch(
            UserFolders.under(Path.of(args[0])),
            why -> {
              System.err.println(why);
              System.exit(1);
            });
    launch.run(
        List.of(), List.of(), stage -> stage.titleProperty().subscribe((_, _) -> stage.hide()));
    System.exit(0);
  }
}
