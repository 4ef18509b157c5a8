package dev.diorama.editor.cli;

import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.ui.Launch;
import java.nio.file.Path;

/**
 * Works in the window for a while. The launcher runs it with no display, to train the window's
 * ahead-of-time cache.
 */
public final class WindowTraining {
  private WindowTraining() {}

  /**
   * The one argument is a folder with {@code scene.gltf}, which also stands in for the user's own.
   */
  public static void main(String[] args) {
    // A real start reads its command line first, and the cache should hold those classes too.
    Main.commandLine().parseArgs(args);
    Launch launch =
        new Launch(
            UserFolders.under(Path.of(args[0])),
            why -> {
              System.err.println(why);
              System.exit(1);
            });
    System.exit(launch.train(Path.of(args[0])) ? 0 : 1);
  }
}
