package dev.diorama.editor.viewport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.editor.viewport.AsyncLoader.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PendingLoadsTest {
  private final Semaphore results = new Semaphore(0);
  private final AsyncLoader loader = new AsyncLoader(results::release);
  private final PendingLoads<String> loads = new PendingLoads<>(loader);
  private final List<Object> delivered = new ArrayList<>();

  @AfterEach
  void close() {
    loader.close();
  }

  @Test
  void anErrorOnAWorkerEndsTheWait() {
    Error error = new UnsatisfiedLinkError("no decoder");
    loads.start(
        "wall",
        () -> {
          throw error;
        },
        delivered::add);
    loads.awaitAll();

    assertThat(delivered).containsExactly(error);
  }

  @Test
  void aResultIsDroppedOnceItsLoadIsReplaced() throws InterruptedException {
    loads.start("wall", () -> new Result(0, () -> delivered.add("old")), delivered::add);
    results.acquire();
    loads.start("wall", () -> new Result(0, () -> delivered.add("new")), delivered::add);
    loads.awaitAll();

    assertThat(delivered).containsExactly("new");
  }
}
