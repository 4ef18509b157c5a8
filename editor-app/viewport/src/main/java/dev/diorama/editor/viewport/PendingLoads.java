package dev.diorama.editor.viewport;

import dev.diorama.editor.viewport.AsyncLoader.Result;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The background loads that a scene is waiting for, at most one for each key. A load that was
 * replaced or cancelled is skipped if it has not begun, and else its result is dropped. It belongs
 * to the render thread.
 */
final class PendingLoads<K> {
  private final AsyncLoader loader;

  /** Each key's current load. Workers read it too. */
  private final Map<K, Object> tickets = new ConcurrentHashMap<>();

  private boolean anyNew;
  private boolean anyFinished;

  PendingLoads(AsyncLoader loader) {
    this.loader = loader;
  }

  /** Starts a load that {@link #awaitNew} waits for. */
  void start(K key, Supplier<Result> work, Consumer<Throwable> onFailure) {
    anyNew = true;
    startUnawaited(key, work, onFailure);
  }

  /** {@code work} runs on a worker. Its result, or whatever it throws, comes to this thread. */
  void startUnawaited(K key, Supplier<Result> work, Consumer<Throwable> onFailure) {
    Object ticket = new Object();
    tickets.put(key, ticket);
    loader.start(
        () -> ticket.equals(tickets.get(key)),
        () -> {
          Result result = attempt(work, onFailure);
          return new Result(result.bytes(), () -> finish(key, ticket, result));
        });
  }

  void cancel(K key) {
    tickets.remove(key);
  }

  void cancelAll() {
    tickets.clear();
  }

  boolean contains(K key) {
    return tickets.containsKey(key);
  }

  boolean isEmpty() {
    return tickets.isEmpty();
  }

  /** Whether a load has finished since the last call. */
  boolean takeFinished() {
    boolean was = anyFinished;
    anyFinished = false;
    return was;
  }

  /** Waits this long at most for all loads, if one has been started since the last call. */
  void awaitNew(Duration timeout) {
    loader.collectWhile(() -> anyNew && !isEmpty(), timeout);
    anyNew = false;
  }

  void awaitAll() {
    loader.collectWhile(() -> !isEmpty(), AsyncLoader.NO_TIMEOUT);
  }

  private void finish(K key, Object ticket, Result result) {
    if (tickets.remove(key, ticket)) {
      anyFinished = true;
      result.delivery().run();
    }
  }

  private static Result attempt(Supplier<Result> work, Consumer<Throwable> onFailure) {
    try {
      return work.get();
    } catch (RuntimeException | Error e) {
      return new Result(0, () -> onFailure.accept(e));
    }
  }
}
