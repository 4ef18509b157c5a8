package dev.diorama.editor.viewport;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A reference-counted cache. Unused values are freed only by {@link #sweep}, so that one that
 * merely changes owners during an update is not created again.
 */
final class RefCountedCache<K, V> {
  /** A value and its reference count. */
  static final class Ref<K, V> {
    final K key;
    final V value;
    private int refCount;
    private boolean invalid;

    private Ref(K key, V value) {
      this.key = key;
      this.value = value;
    }

    boolean isInvalid() {
      return invalid;
    }
  }

  private final Map<K, Ref<K, V>> entries = new HashMap<>();
  private final List<Ref<K, V>> maybeUnused = new ArrayList<>();

  Ref<K, V> acquire(K key, Function<K, V> make) {
    Ref<K, V> ref = entries.computeIfAbsent(key, _ -> new Ref<>(key, make.apply(key)));
    ref.refCount++;
    return ref;
  }

  /** Acquires a value again, without a lookup. */
  void retain(Ref<K, V> ref) {
    ref.refCount++;
  }

  void release(Ref<K, V> ref) {
    if (--ref.refCount == 0) {
      maybeUnused.add(ref);
    }
  }

  @Nullable V find(K key) {
    Ref<K, V> ref = entries.get(key);
    return ref == null ? null : ref.value;
  }

  Collection<Ref<K, V>> all() {
    return entries.values();
  }

  /**
   * Makes the next {@link #acquire} of the key create a new value. The old one must still be
   * released.
   */
  void invalidate(Ref<K, V> ref) {
    ref.invalid = true;
    entries.remove(ref.key, ref);
  }

  void sweep(Consumer<V> free) {
    for (Ref<K, V> ref : maybeUnused) {
      if (ref.refCount == 0) {
        ref.refCount = -1;
        entries.remove(ref.key, ref);
        free.accept(ref.value);
      }
    }
    maybeUnused.clear();
  }
}
