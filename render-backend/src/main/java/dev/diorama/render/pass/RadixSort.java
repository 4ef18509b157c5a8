package dev.diorama.render.pass;

import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.ShaderStruct;
import dev.diorama.shaders.Shader;

/** A stable radix sort on the GPU, of a list whose length only the GPU knows. */
final class RadixSort implements GpuResource {
  /** How many elements one thread walks. */
  private static final int ELEMENTS_PER_THREAD = 64;

  private static final int DIGIT_BITS = 4;
  private static final int DIGITS = 1 << DIGIT_BITS;

  /** The addresses of a list: one word of key and two words of item for each element. */
  record KeyedItems(long keys, long items) {}

  record RadixConstants(
      long itemCount,
      long keys,
      long items,
      long movedKeys,
      long movedItems,
      long offsets,
      int threads,
      int shift)
      implements ShaderStruct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final PrefixSum prefixSum;
  private final GrowableBuffer unsorted;
  private final GrowableBuffer spare;
  private final GrowableBuffer offsets;

  RadixSort(Gpu gpu, Pipelines pipelines, PrefixSum prefixSum) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    this.prefixSum = prefixSum;
    unsorted = new GrowableBuffer(gpu);
    spare = new GrowableBuffer(gpu);
    offsets = new GrowableBuffer(gpu);
  }

  /** Where to write the list before it is sorted. */
  KeyedItems input(int capacity) {
    return listIn(unsorted, capacity);
  }

  /** Sorts the input by the low bits of its keys, and says where the result is. */
  KeyedItems record(KeyedItems input, int capacity, long countAddress, int keyBits) {
    KeyedItems from = input;
    KeyedItems to = listIn(spare, capacity);
    int threads = Math.ceilDiv(capacity, ELEMENTS_PER_THREAD);
    long table = offsets.scratch(PrefixSum.bytes(DIGITS * threads)).address();
    for (int shift = 0; shift < keyBits; shift += DIGIT_BITS) {
      var constants =
          new RadixConstants(
              countAddress,
              from.keys(),
              from.items(),
              to.keys(),
              to.items(),
              table,
              threads,
              shift);
      run(Shader.RADIX_HISTOGRAM, constants);
      prefixSum.record(table, DIGITS * threads);
      run(Shader.RADIX_SCATTER, constants);
      KeyedItems moved = to;
      to = from;
      from = moved;
    }
    return from;
  }

  @Override
  public void close() {
    unsorted.close();
    spare.close();
    offsets.close();
  }

  private void run(Shader shader, RadixConstants constants) {
    gpu.commands()
        .compute(
            pipelines.compute(shader, ELEMENTS_PER_THREAD, DIGITS),
            constants,
            constants.threads(),
            1);
  }

  private static KeyedItems listIn(GrowableBuffer buffer, int capacity) {
    long items = buffer.scratch(12L * capacity).address();
    return new KeyedItems(items + 8L * capacity, items);
  }
}
