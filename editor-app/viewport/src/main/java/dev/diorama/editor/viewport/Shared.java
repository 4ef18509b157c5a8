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
 * One value for each key, kept while it has users. Unused ones go only at a {@link #sweep}, so that
 * what merely changes hands during an update is not made again.
 */
final class Shared<K, V> {
  /** A value and the count of its users. */
  static final class Use<K, V> {
    final K key;
    final V value;
    private int users;
    private boolean outdated;

    private Use(K key, V value) {
      this.key = key;
      this.value = value;
    }

    boolean isOutdated() {
      return outdated;
    }
  }

  private final Map<K, Use<K, V>> uses = new HashMap<>();
  private final List<Use<K, V>> maybeUnused = new ArrayList<>();

  Use<K, V> take(K key, Function<K, V> make) {
    Use<K, V> use = uses.computeIfAbsent(key, _ -> new Use<>(key, make.apply(key)));
    use.users++;
    return use;
  }

  void give(Use<K, V> use) {
    if (--use.users == 0) {
      maybeUnused.add(use);
    }
  }

  @Nullable V find(K key) {
    Use<K, V> use = uses.get(key);
    return use == null ? null : use.value;
  }

  Collection<Use<K, V>> all() {
    return uses.values();
  }

  /** Makes the next taker of the key get a new value. This one's users must give it back. */
  void outdate(Use<K, V> use) {
    use.outdated = true;
    uses.remove(use.key, use);
  }

  void sweep(Consumer<V> free) {
    for (Use<K, V> use : maybeUnused) {
      if (use.users == 0) {
        use.users = -1;
        uses.remove(use.key, use);
        free.accept(use.value);
      }
    }
    maybeUnused.clear();
  }
}
