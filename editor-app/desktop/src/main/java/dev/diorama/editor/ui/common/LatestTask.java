package dev.diorama.editor.ui.common;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Background work of which only the newest matters, such as a search. One piece runs at a time. */
public final class LatestTask {
  private @Nullable Runnable waiting;
  private boolean busy;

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
