package dev.diorama.editor.ui;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.viewport.Viewport;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Runs the editor from a command line. */
public final class Launch {
  private Launch() {}

  /** Returns when the window has closed. Refuses if there is no device or no display. */
  public static void run(List<Path> files, List<Path> allowed) {
    run(files, allowed, UserFolders.standard(), _ -> {});
  }

  /** {@code onShown} is given the stage on the JavaFX thread. */
  static void run(List<Path> files, List<Path> allowed, UserFolders user, Consumer<Stage> onShown) {
    // Vulkan starts first: JavaFX loads system libraries that are too old for some drivers.
    Viewport viewport = Viewport.open();
    // Hooks run on any exit but a crash, also when the desktop session ends.
    Runtime.getRuntime().addShutdownHook(new Thread(viewport::close));
    startJavaFx();
    CompletableFuture<Boolean> closed = new CompletableFuture<>();
    EditorWindow window =
        CompletableFuture.supplyAsync(
                () -> {
                  Stage stage = new Stage();
                  stage.setOnHidden(_ -> closed.complete(true));
                  EditorWindow opened = new EditorWindow(stage, viewport, user, allowed);
                  opened.show(files);
                  onShown.accept(stage);
                  return opened;
                },
                Platform::runLater)
            .join();
    Runtime.getRuntime().addShutdownHook(new Thread(window::secureWork));
    closed.join();
  }

  private static void startJavaFx() {
    try {
      Platform.startup(() -> {});
    } catch (UnsupportedOperationException e) {
      throw new Refusal(
          "The window cannot open (%s). Without a display, render, export and info still work."
              .formatted(e.getMessage()),
          e);
    }
    Platform.setImplicitExit(false);
  }
}
