package dev.diorama.render.pass;

import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GrowingBuffer;
import dev.diorama.render.vk.Pipelines;
import dev.diorama.render.vk.Resource;
import dev.diorama.render.vk.Struct;
import dev.diorama.shaders.Shader;

/** Turns counts into starting places, on the device. It uses no atomics, so order is kept. */
final class PrefixSum implements Resource {
  /** How many elements one thread walks. */
  private static final int STRETCH = 16;

  record ScanStep(long values, long sums, int count) implements Struct {}

  private final Gpu gpu;
  private final Pipelines pipelines;
  private final GrowingBuffer sums;

  PrefixSum(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    this.pipelines = pipelines;
    sums = new GrowingBuffer(gpu);
  }

  /** The room for so many values, and for the total after them. */
  static long bytes(int count) {
    return 4L * (count + 1);
  }

  /** Replaces each value by the sum of those before it, and returns the address of the total. */
  long record(long values, int count) {
    long room = 0;
    for (int level = count; level > STRETCH; level = Math.ceilDiv(level, STRETCH)) {
      room += bytes(Math.ceilDiv(level, STRETCH));
    }
    level(new ScanStep(values, sums.scratch(room).address(), count));
    return values + 4L * count;
  }

  @Override
  public void close() {
    sums.close();
  }

  private void level(ScanStep step) {
    int stretches = Math.ceilDiv(step.count(), STRETCH);
    if (stretches > 1) {
      gpu.commands().compute(pipelines.compute(Shader.SCAN_SUM, STRETCH), step, stretches, 1);
      level(new ScanStep(step.sums(), step.sums() + bytes(stretches), stretches));
    }
    gpu.commands().compute(pipelines.compute(Shader.SCAN_SPREAD, STRETCH), step, stretches, 1);
  }
}
