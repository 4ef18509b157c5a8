package dev.diorama.editor.ui.common;

import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.animation.PauseTransition;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Background work of which only the newest matters, such as a search. One piece runs at a time. */
public final class LatestTask {
  /** A delay that lets the renderer draw an edit first, since it needs the same cores. */
  public static final Duration AFTER_THE_FRAME = Duration.millis(700);

  private static final int MANY_NODES = 50_000;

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

  /** The same for work that can wait. */
  public <T> void runAfter(Duration wait, Supplier<T> work, Consumer<T> then) {
    delay.setDuration(wait);
    delay.setOnFinished(_ -> run(work, then));
    delay.playFromStart();
  }

  /** The same for a pass over so many nodes, which waits for the frame only if it takes long. */
  public <T> void runOver(int nodes, Supplier<T> work, Consumer<T> then) {
    if (nodes > MANY_NODES) {
      runAfter(AFTER_THE_FRAME, work, then);
    } else {
      cancel();
      run(work, then);
    }
  }

  /** Drops the work that {@link #runAfter} has not begun. */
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
