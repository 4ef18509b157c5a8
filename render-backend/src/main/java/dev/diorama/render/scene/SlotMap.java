package dev.diorama.render.scene;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A slot map: values at small, reused indices, with a generation that exposes stale handles. */
final class SlotMap<T> {
  private final List<@Nullable T> values = new ArrayList<>();
  private final List<Integer> generations = new ArrayList<>();
  private final BitSet free = new BitSet();

  /** The slot that the next value will get: the lowest vacant one. */
  int next() {
    return free.isEmpty() ? values.size() : free.nextSetBit(0);
  }

  int add(T value) {
    int slot = next();
    if (slot == values.size()) {
      values.add(null);
      generations.add(0);
    }
    free.clear(slot);
    values.set(slot, value);
    return slot;
  }

  int generation(int slot) {
    return generations.get(slot);
  }

  T get(int slot, int generation) {
    if (generation(slot) != generation) {
      throw new IllegalArgumentException("slot " + slot + " was freed");
    }
    return get(slot);
  }

  T get(int slot) {
    return Objects.requireNonNull(find(slot));
  }

  @Nullable T find(int slot) {
    return values.get(slot);
  }

  void remove(int slot) {
    values.set(slot, null);
    generations.set(slot, generation(slot) + 1);
    free.set(slot);
  }

  /** One past the highest slot ever used. */
  int end() {
    return values.size();
  }

  Stream<T> stream() {
    return values.stream().filter(Objects::nonNull);
  }
}
