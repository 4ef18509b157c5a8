package dev.diorama.editor.ui.common;

import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.animation.PauseTransition;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Background work of which only the newest matters, such as a search. One piece runs at a time. */
public final class LatestTask {
  /** About what a slow device takes to show a large edit, for each of its nodes. */
  private static final Duration FRAME_PER_NODE = Duration.millis(0.0015);

  private @Nullable Runnable waiting;
  private boolean busy;
  private final PauseTransition delay = new PauseTransition();

  public LatestTask() {}

  /** Delivers the result on the JavaFX thread, unless other work was asked for meanwhile. */
  public <T> void run(Supplier<T> work, Consumer<T> then) {
    waiting =
        () ->
            BackgroundWork.supply(
                work,
                result -> {
                  if (waiting == null) {
                    then.accept(result);
                  }
                },
                this::startNext);
    if (!busy) {
      startNext();
    }
  }

  /**
   * The same for a pass over so many nodes. It lets the renderer draw an edit of them first, since
   * that needs the same cores.
   */
  public <T> void runOver(int nodes, Supplier<T> work, Consumer<T> then) {
    delay.setDuration(FRAME_PER_NODE.multiply(nodes));
    delay.setOnFinished(_ -> run(work, then));
    delay.playFromStart();
  }

  /** Drops the work that {@link #runOver} has not begun. */
  public void cancel() {
    delay.stop();
    delay.setOnFinished(null);
  }

  void run(Runnable work) {
    run(
        () -> {
          work.run();
          return true;
        },
        _ -> {});
  }

  private void startNext() {
    Runnable next = waiting;
    waiting = null;
    busy = next != null;
    if (next != null) {
      next.run();
    }
  }
}
