package dev.diorama.assets;

import java.util.function.Function;
import java.util.stream.Gatherer;
import java.util.stream.Gatherers;

/** Parallel work on the blocks of a long text, whose results are needed one by one and in order. */
public final class ParallelBlocks {
  /** The launcher may reserve a core for the just-in-time compiler. */
  private static final int CORES =
      Runtime.getRuntime().availableProcessors() - Integer.getInteger("diorama.reserved.cores", 0);

  private ParallelBlocks() {}

  /** If not, cutting a text into blocks only costs time. */
  public static boolean isParallel() {
    return CORES > 1;
  }

  /**
   * Maps a stream on all cores. It runs only a few elements ahead, so memory does not grow with the
   * stream.
   */
  public static <T, R> Gatherer<T, ?, R> mapping(Function<T, R> work) {
    return isParallel()
        ? Gatherers.mapConcurrent(2 * CORES, work)
        : Gatherer.of((_, block, results) -> results.push(work.apply(block)));
  }
}
