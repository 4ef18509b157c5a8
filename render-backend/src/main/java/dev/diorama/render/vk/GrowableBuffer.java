package dev.diorama.render.vk;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A growable device buffer. The smaller one that it replaces lives until the GPU is done with it.
 */
public final class GrowableBuffer implements GpuResource {
  private static final long FIRST_SIZE = 256;

  /** With fewer rows, waking other threads takes longer than writing them. */
  private static final int PARALLEL_ROWS = 512;

  private final Gpu gpu;
  private GpuBuffer buffer;

  public GrowableBuffer(Gpu gpu) {
    this.gpu = gpu;
    buffer = new GpuBuffer(gpu, GpuBuffer.Usage.DEVICE, FIRST_SIZE);
  }

  public GpuBuffer current() {
    return buffer;
  }

  /** At least so many bytes, with undefined contents. */
  public GpuBuffer scratch(long bytes) {
    if (bytes <= buffer.size()) {
      gpu.poison().fill(buffer, 0, buffer.size());
    } else {
      long grown = Math.min(buffer.size() / 2 * 3, gpu.limits().bufferBytes());
      GpuBuffer larger = new GpuBuffer(gpu, GpuBuffer.Usage.DEVICE, Math.max(bytes, grown));
      close();
      buffer = larger;
    }
    return buffer;
  }

  /** At least so many bytes, which start with the contents so far. */
  public GpuBuffer extend(long bytes) {
    GpuBuffer before = buffer;
    if (bytes > before.size()) {
      GpuBuffer after = scratch(bytes);
      CommandEncoder commands = gpu.commands();
      commands.barrier();
      commands.copy(before, 0, after, 0, before.size());
      commands.barrier();
    }
    return buffer;
  }

  /** Replaces the contents by these rows, of which there must be some. */
  public GpuBuffer fill(List<? extends ShaderStruct> rows) {
    long rowBytes = ScalarLayout.of(rows.getFirst().getClass()).size();
    GpuBuffer staging = new GpuBuffer(gpu, GpuBuffer.Usage.UPLOAD, rows.size() * rowBytes);
    MemorySegment memory = staging.mapped();
    IntStream indices = IntStream.range(0, rows.size());
    (rows.size() < PARALLEL_ROWS ? indices : indices.parallel())
        .forEach(i -> ScalarLayout.write(rows.get(i), memory, i * rowBytes));
    return fill(staging);
  }

  public GpuBuffer fill(int[] values) {
    return fill(MemorySegment.ofArray(values));
  }

  public GpuBuffer fill(MemorySegment bytes) {
    GpuBuffer staging = new GpuBuffer(gpu, GpuBuffer.Usage.UPLOAD, bytes.byteSize());
    staging.mapped().copyFrom(bytes);
    return fill(staging);
  }

  /** Unlike {@link Gpu#stagingBuffer} this never submits, so it can be done within a frame. */
  private GpuBuffer fill(GpuBuffer staging) {
    gpu.timeline().retire(staging);
    gpu.commands().copy(staging, 0, scratch(staging.size()), 0, staging.size());
    return buffer;
  }

  @Override
  public void close() {
    gpu.timeline().retire(buffer);
  }
}
