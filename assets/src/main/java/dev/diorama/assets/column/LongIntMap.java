package dev.diorama.assets.column;

/** An open-addressing hash map from longs to ints that are not negative. For one thread. */
public final class LongIntMap {
  private long[] keys;

  /** One more than each value, so that 0 marks a free slot. */
  private int[] values;

  private int size;

  public LongIntMap(int expected) {
    keys = new long[Integer.highestOneBit(Math.max(expected + expected / 2, 8)) << 1];
    values = new int[keys.length];
  }

  public int size() {
    return size;
  }

  /** -1 if there is none. */
  public int get(long key) {
    return values[slot(key)] - 1;
  }

  public void put(long key, int value) {
    int slot = slot(key);
    size += values[slot] == 0 ? 1 : 0;
    keys[slot] = key;
    values[slot] = value + 1;
    if (size > keys.length - keys.length / 3) {
      grow();
    }
  }

  /** Keys that count up fall in runs of eight slots, which share a cache line. */
  private int slot(long key) {
    int mask = keys.length - 1;
    int slot = (int) ((((key >>> 3) * 0x9e3779b97f4a7c15L) >>> 32 << 3) | (key & 7)) & mask;
    while (values[slot] != 0 && keys[slot] != key) {
      slot = (slot + 9) & mask;
    }
    return slot;
  }

  private void grow() {
    long[] oldKeys = keys;
    int[] oldValues = values;
    keys = new long[2 * oldKeys.length];
    values = new int[keys.length];
    for (int old = 0; old < oldKeys.length; old++) {
      if (oldValues[old] != 0) {
        int slot = slot(oldKeys[old]);
        keys[slot] = oldKeys[old];
        values[slot] = oldValues[old];
      }
    }
  }
}
