package dev.diorama.render.pass;

import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GrowingBuffer;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;
import dev.diorama.shaders.Shader;

/** A stable sort on the device, of a list whose length only the device knows. */
final class RadixSort implements Resource {
  /** How many elements one thread walks. */
  private static final int STRETCH = 64;

  private static final int DIGIT_BITS = 4;
  private static final int DIGITS = 1 << DIGIT_BITS;

  /** The addresses of a list: one word of key and two words of item for each element. */
  record Keyed(long keys, long items) {}

  record RadixStep(
      long itemCount,
      long keys,
      long items,
      long movedKeys,
      long movedItems,
      long places,
      int stretches,
      int shift)
      implements Struct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final PrefixSum prefixSum;
  private final GrowingBuffer unsorted;
  private final GrowingBuffer spare;
  private final GrowingBuffer places;

  RadixSort(Gpu gpu, Pipelines pipelines, PrefixSum prefixSum) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    this.prefixSum = prefixSum;
    unsorted = new GrowingBuffer(gpu);
    spare = new GrowingBuffer(gpu);
    places = new GrowingBuffer(gpu);
  }

  /** Where to write the list before it is sorted. */
  Keyed input(int capacity) {
    return listIn(unsorted, capacity);
  }

  /** Sorts the input by the low bits of its keys, and says where the result is. */
  Keyed record(Keyed input, int capacity, long countAddress, int keyBits) {
    Keyed from = input;
    Keyed to = listIn(spare, capacity);
    int stretches = Math.ceilDiv(capacity, STRETCH);
    long table = places.scratch(PrefixSum.bytes(DIGITS * stretches)).address();
    for (int shift = 0; shift < keyBits; shift += DIGIT_BITS) {
      var step =
          new RadixStep(
              countAddress,
              from.keys(),
              from.items(),
              to.keys(),
              to.items(),
              table,
              stretches,
              shift);
      run(Shader.RADIX_COUNT, step);
      prefixSum.record(table, DIGITS * stretches);
      run(Shader.RADIX_MOVE, step);
      Keyed moved = to;
      to = from;
      from = moved;
    }
    return from;
  }

  @Override
  public void close() {
    unsorted.close();
    spare.close();
    places.close();
  }

  private void run(Shader shader, RadixStep step) {
    gpu.commands().compute(pipelines.compute(shader, STRETCH, DIGITS), step, step.stretches(), 1);
  }

  private static Keyed listIn(GrowingBuffer buffer, int capacity) {
    long items = buffer.scratch(12L * capacity).address();
    return new Keyed(items + 8L * capacity, items);
  }
}
