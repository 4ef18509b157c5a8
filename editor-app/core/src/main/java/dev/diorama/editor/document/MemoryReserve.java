package dev.diorama.editor.document;

import dev.diorama.assets.Refusal;

/** Keeps enough of the heap free to save the document, by refusing the edit that would take it. */
public final class MemoryReserve {
  private static final long BASE_BYTES = 48 << 20;

  /** A save and a recovery write may run at once. */
  private static final long SAVING_BYTES_PER_NODE = 2 * 48;

  /** The tree, the spatial index and the viewport follow an edit only afterwards. */
  private static final long SHOWING_BYTES_PER_NODE = 96;

  /** Thrown in place of running out of memory. */
  public static final String MESSAGE =
      "There is not enough memory for that and to save afterwards, so it was not done. Your work can still be saved.";

  private MemoryReserve() {}

  /** An edit that adds no node needs only half the room, so that one can always delete. */
  static void check(Document before, Document after) {
    long nodes = after.nodes().size();
    long added = nodes - before.nodes().size();
    long needed = BASE_BYTES + nodes * SAVING_BYTES_PER_NODE;
    needed = added > 0 ? needed + added * SHOWING_BYTES_PER_NODE : needed / 2;
    if (free() < needed) {
      System.gc();
      if (free() < needed) {
        throw new Refusal(MESSAGE, new OutOfMemoryError());
      }
    }
  }

  private static long free() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
  }
}
