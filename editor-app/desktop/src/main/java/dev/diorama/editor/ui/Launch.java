package dev.diorama.editor.ui;

import dev.diorama.editor.diagnostics.ErrorReporter;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.ui.common.BackgroundWork;
import dev.diorama.editor.viewport.Viewport;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Runs the editor from a command line. */
public final class Launch {
  private final UserFolders user;
  private final Consumer<String> terminal;
  private boolean javaFxTried;
  private boolean javaFxRuns;

  /** {@code terminal} hears why the editor does not start. */
  public Launch(UserFolders user, Consumer<String> terminal) {
    this.user = user;
    this.terminal = terminal;
  }

  /** Returns when the window has closed, and says whether it was the editor's. */
  public boolean run(List<Path> files, List<Path> allowed) {
    return run(files, allowed, (_, _) -> {});
  }

  /**
   * A training run for the ahead-of-time cache, in a folder that has {@code scene.gltf}. A failure
   * of the work is thrown.
   */
  public boolean train(Path folder) {
    List<CompletableFuture<Void>> work = new CopyOnWriteArrayList<>();
    boolean ran =
        run(
            List.of(),
            List.of(),
            (stage, window) ->
                work.add(
                    CompletableFuture.runAsync(
                            new TrainingSession(window, folder), BackgroundWork.THREADS)
                        .whenCompleteAsync((_, _) -> stage.hide(), Platform::runLater)));
    work.forEach(CompletableFuture::join);
    return ran;
  }

  /** {@code onShown} is called on the JavaFX thread. */
  boolean run(List<Path> files, List<Path> allowed, BiConsumer<Stage, EditorWindow> onShown) {
    try {
      // Vulkan starts first: JavaFX loads system libraries that are too old for some drivers.
      Viewport viewport = Viewport.open();
      // Hooks run on any exit but a crash, also when the desktop session ends.
      Runtime.getRuntime().addShutdownHook(new Thread(viewport::close));
      showUntilClosed(stage -> {
        EditorWindow window = new EditorWindow(stage, viewport, user, allowed);
        Runtime.getRuntime().addShutdownHook(new Thread(window::secureWork));
        window.show(files);
        onShown.accept(stage, window);
      });
      return true;
    } catch (RuntimeException | Error e) {
      String sentence = new ErrorReporter(user.logs()).explain(e);
      terminal.accept(sentence);
      if (javaFxRuns || !javaFxTried) {
        showUntilClosed(stage -> FailedStart.show(stage, sentence));
      }
      return false;
    }
  }

  private void showUntilClosed(Consumer<Stage> show) {
    if (!javaFxRuns) {
      javaFxTried = true;
      Diorama.startJavaFx();
      javaFxRuns = true;
    }
    CompletableFuture<Boolean> closed = new CompletableFuture<>();
    CompletableFuture.runAsync(
            () -> {
              Stage stage = new Stage();
              stage.setOnHidden(_ -> closed.complete(true));
              show.accept(stage);
            },
            Platform::runLater)
        .join();
    closed.join();
  }
}
