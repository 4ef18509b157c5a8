package dev.diorama.assets;

import java.util.function.Function;
import java.util.stream.Gatherer;
import java.util.stream.Gatherers;

/** Parallel work on the blocks of a long text, whose results are needed one by one and in order. */
public final class ParallelBlocks {
  private ParallelBlocks() {}

  /**
   * Maps a stream on all cores. It runs only a few elements ahead, so memory does not grow with the
   * stream.
   */
  public static <T, R> Gatherer<T, ?, R> mapping(Function<T, R> work) {
    return Gatherers.mapConcurrent(2 * Runtime.getRuntime().availableProcessors(), work);
  }
}
