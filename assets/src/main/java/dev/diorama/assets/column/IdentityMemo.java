package dev.diorama.assets.column;

import java.util.IdentityHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Works a function out once for an object that many rows share, so that they share the result too.
 * It forgets before it grows large, since each row may have an object of its own. For one thread.
 */
public final class IdentityMemo<K, V> implements Function<K, V> {
  private static final int MAX_SIZE = 1 << 14;

  /** The calls that go without the table after it has filled up with hardly a hit. */
  private static final int PAUSE = 15 * MAX_SIZE;

  private final IdentityHashMap<K, V> known = new IdentityHashMap<>();
  private int hits;
  private int paused;
  private final Function<K, V> work;

  /** Neighbouring rows mostly share one object, which then needs no lookup. */
  private @Nullable K lastKey;

  private @Nullable V lastResult;

  public IdentityMemo(Function<K, V> work) {
    this.work = work;
  }

  /** Does something once for each such object, or now and then again. */
  public static <K> Consumer<K> visiting(Consumer<K> action) {
    return new IdentityMemo<K, K>(shared -> {
      action.accept(shared);
      return shared;
    })
        ::apply;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public V apply(K shared) {
    if (shared == lastKey && lastResult != null) {
      return lastResult;
    }
    V result;
    if (paused > 0) {
      paused--;
      result = work.apply(shared);
    } else {
      result = lookUp(shared);
    }
    lastKey = shared;
    lastResult = result;
    return result;
  }

  private V lookUp(K shared) {
    V result = known.get(shared);
    if (result != null) {
      hits++;
      return result;
    }
    if (known.size() == MAX_SIZE) {
      known.clear();
      paused = hits < MAX_SIZE / 64 ? PAUSE : 0;
      hits = 0;
    }
    result = work.apply(shared);
    known.put(shared, result);
    return result;
  }
}
