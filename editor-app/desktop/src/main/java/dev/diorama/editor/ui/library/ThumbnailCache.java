package dev.diorama.editor.ui.library;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.diagnostics.ErrorReporter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.util.Subscription;

/**
 * A bounded cache of thumbnails that are made in the background. Whoever shows one asks again each
 * time that it lays out, so requests for what has scrolled away can simply be dropped.
 */
final class ThumbnailCache<T> {
  private static final int KEPT = 600;
  private static final int WAITING = 128;

  private record Cached<T>(Object version, Optional<T> value) {}

  private record Pending<T>(Object version, Supplier<CompletableFuture<T>> maker) {}

  private final int atOnce;
  private final LinkedHashMap<Object, Cached<T>> cached = new LinkedHashMap<>(16, 0.75f, true);
  private final SequencedMap<Object, Pending<T>> waiting = new LinkedHashMap<>();
  private final Set<Object> making = new HashSet<>();
  private final List<Runnable> listeners = new ArrayList<>();

  ThumbnailCache(int atOnce) {
    this.atOnce = atOnce;
  }

  Subscription onArrival(Runnable listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  /** What there is now. While another version is being made, that is the one before it. */
  Optional<T> get(Object key, Object version, Supplier<CompletableFuture<T>> maker) {
    Cached<T> known = cached.get(key);
    if (known != null && known.version().equals(version)) {
      // An equal version may be another object, and comparing it again could be slow.
      cached.put(key, new Cached<>(version, known.value()));
    } else if (!making.contains(key)) {
      waiting.put(key, new Pending<>(version, maker));
      if (waiting.size() > WAITING) {
        waiting.pollFirstEntry();
      }
      startNext();
    }
    return known == null ? Optional.empty() : known.value();
  }

  /** Forgets the others. A version can be a whole image file, which must not outlast its use. */
  void keepOnly(Set<?> keys) {
    cached.keySet().retainAll(keys);
    waiting.keySet().retainAll(keys);
  }

  private void startNext() {
    while (making.size() < atOnce && !waiting.isEmpty()) {
      var next = Objects.requireNonNull(waiting.pollFirstEntry());
      making.add(next.getKey());
      var _ =
          next.getValue()
              .maker()
              .get()
              .whenCompleteAsync(
                  (value, failure) -> {
                    arrive(
                        next.getKey(),
                        new Cached<>(next.getValue().version(), Optional.ofNullable(value)));
                    if (failure != null && !isForeseen(ErrorReporter.unwrap(failure))) {
                      ErrorReporter.report(failure);
                    }
                  },
                  Platform::runLater);
    }
  }

  /** A damaged model is warned of when it is placed. */
  private static boolean isForeseen(Throwable failure) {
    return failure instanceof Refusal || failure instanceof CancellationException;
  }

  private void arrive(Object key, Cached<T> result) {
    making.remove(key);
    cached.put(key, result);
    if (cached.size() > KEPT) {
      cached.pollFirstEntry();
    }
    startNext();
    listeners.forEach(Runnable::run);
  }
}
