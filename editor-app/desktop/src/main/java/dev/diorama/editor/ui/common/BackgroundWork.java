package dev.diorama.editor.ui.common;

import dev.diorama.editor.diagnostics.ErrorReporter;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;

/** Takes work off the JavaFX thread, and brings its result or its failure back there. */
public final class BackgroundWork {
  /** For work that waits or takes long. Its threads end when idle, and never hold up an exit. */
  public static final Executor THREADS =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("worker-", 1).daemon().factory());

  private BackgroundWork() {}

  /**
   * {@code then} and {@code always} run on the JavaFX thread: {@code always} last, however the work
   * ended.
   */
  static <T> void supply(Supplier<T> work, Consumer<T> then, Runnable always) {
    THREADS.execute(() -> {
      try {
        T result = work.get();
        Platform.runLater(() -> then.accept(result));
      } catch (CancellationException _) {
        // Nobody wants the result any more.
      } catch (RuntimeException | Error e) {
        ErrorReporter.report(e);
      } finally {
        Platform.runLater(always);
      }
    });
  }
}
