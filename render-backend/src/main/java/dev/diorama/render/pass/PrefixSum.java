package dev.diorama.render.pass;

import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;

/**
 * An exclusive prefix sum (scan) on the GPU. It uses no atomics, so the result is deterministic.
 */
final class PrefixSum implements GpuResource {
  /** How many elements one thread walks. */
  private static final int ELEMENTS_PER_THREAD = 16;

  record ScanConstants(long values, long sums, int count) implements ShaderStruct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final GrowableBuffer sums;

  PrefixSum(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    sums = new GrowableBuffer(gpu);
  }

  /** The size of so many values and of the total after them. */
  static long bytes(int count) {
    return 4L * (count + 1);
  }

  /** Replaces each value by the sum of those before it, and returns the address of the total. */
  long record(long values, int count) {
    long bytes = 0;
    for (int level = count;
        level > ELEMENTS_PER_THREAD;
        level = Math.ceilDiv(level, ELEMENTS_PER_THREAD)) {
      bytes += bytes(Math.ceilDiv(level, ELEMENTS_PER_THREAD));
    }
    level(new ScanConstants(values, sums.scratch(bytes).address(), count));
    return values + 4L * count;
  }

  @Override
  public void close() {
    sums.close();
  }

  private void level(ScanConstants constants) {
    int threads = Math.ceilDiv(constants.count(), ELEMENTS_PER_THREAD);
    if (threads > 1) {
      gpu.commands()
          .dispatch(
              pipelines.compute(Shader.SCAN_REDUCE, ELEMENTS_PER_THREAD), constants, threads, 1);
      level(new ScanConstants(constants.sums(), constants.sums() + bytes(threads), threads));
    }
    gpu.commands()
        .dispatch(
            pipelines.compute(Shader.SCAN_DOWNSWEEP, ELEMENTS_PER_THREAD), constants, threads, 1);
  }
}
