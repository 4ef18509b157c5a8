package dev.diorama.assets.column;

import java.util.Arrays;

/** A growing list of ints, which also serves as the stack of a walk. For one thread. */
public final class IntList {
  private int[] items = new int[8];
  private int size;

  public IntList() {}

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public int get(int index) {
    return items[index];
  }

  public void add(int item) {
    if (size == items.length) {
      items = Arrays.copyOf(items, 2 * size);
    }
    items[size++] = item;
  }

  public int removeLast() {
    return items[--size];
  }

  public int[] toArray() {
    return Arrays.copyOf(items, size);
  }

  public Ids toIds() {
    return Ids.of(toArray());
  }
}
