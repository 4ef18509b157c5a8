package dev.diorama.assets.column;

import java.util.IdentityHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Works a function out once for an object that many rows share, so that they share the result too.
 * It forgets before it grows large, since each row may have an object of its own. For one thread.
 */
public final class IdentityMemo<K, V> implements Function<K, V> {
  private static final int MOST = 1 << 14;

  private final IdentityHashMap<K, V> known = new IdentityHashMap<>();
  private final Function<K, V> work;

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
  public V apply(K shared) {
    V result = known.get(shared);
    if (result == null) {
      if (known.size() == MOST) {
        known.clear();
      }
      result = work.apply(shared);
      known.put(shared, result);
    }
    return result;
  }
}
