package dev.diorama.render.pass;

import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;

/** A stable radix sort on the GPU, of pairs of words by their first. */
final class RadixSort implements GpuResource {
  /** How many elements one thread walks. */
  private static final int ELEMENTS_PER_THREAD = 64;

  private static final int DIGIT_BITS = 4;
  private static final int DIGITS = 1 << DIGIT_BITS;

  record RadixConstants(long entries, long moved, long offsets, int count, int threads, int shift)
      implements ShaderStruct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final PrefixSum prefixSum;
  private final GrowableBuffer offsets;

  RadixSort(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    prefixSum = new PrefixSum(gpu, pipelines);
    offsets = new GrowableBuffer(gpu);
  }

  /**
   * Sorts by the low bits of the keys, back and forth between two lists, and returns the address of
   * the one that has the result.
   */
  long record(long entries, long spare, int count, int keyBits) {
    long from = entries;
    long to = spare;
    int threads = Math.ceilDiv(count, ELEMENTS_PER_THREAD);
    long table = offsets.scratch(PrefixSum.bytes(DIGITS * threads)).address();
    for (int shift = 0; shift < keyBits; shift += DIGIT_BITS) {
      var constants = new RadixConstants(from, to, table, count, threads, shift);
      run(Shader.RADIX_HISTOGRAM, constants);
      prefixSum.record(table, DIGITS * threads);
      run(Shader.RADIX_SCATTER, constants);
      to = from;
      from = constants.moved();
    }
    return from;
  }

  @Override
  public void close() {
    prefixSum.close();
    offsets.close();
  }

  private void run(Shader shader, RadixConstants constants) {
    gpu.commands()
        .dispatch(
            pipelines.compute(shader, ELEMENTS_PER_THREAD, DIGITS),
            constants,
            constants.threads(),
            1);
  }
}
