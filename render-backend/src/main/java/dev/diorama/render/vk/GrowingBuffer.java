package dev.diorama.render.vk;

import java.lang.foreign.MemorySegment;
import java.util.List;

/** A device buffer that is swapped for a larger one when asked, while frames go on. */
public final class GrowingBuffer implements Resource {
  private static final long FIRST_SIZE = 256;

  private final Gpu gpu;
  private Buffer buffer;

  public GrowingBuffer(Gpu gpu) {
    this.gpu = gpu;
    buffer = new Buffer(gpu, Buffer.Use.DEVICE, FIRST_SIZE);
  }

  public Buffer current() {
    return buffer;
  }

  /** At least so many bytes, with undefined contents. */
  public Buffer scratch(long bytes) {
    if (bytes <= buffer.size()) {
      gpu.poison().fill(buffer, 0, buffer.size());
    } else {
      long roomy = Math.min(buffer.size() / 2 * 3, gpu.limits().bufferBytes());
      Buffer larger = new Buffer(gpu, Buffer.Use.DEVICE, Math.max(bytes, roomy));
      close();
      buffer = larger;
    }
    return buffer;
  }

  /** At least so many bytes, which start with the contents so far. */
  public Buffer extend(long bytes) {
    Buffer before = buffer;
    if (bytes > before.size()) {
      Buffer after = scratch(bytes);
      Commands commands = gpu.commands();
      commands.barrier();
      commands.copy(before, 0, after, 0, before.size());
      commands.barrier();
    }
    return buffer;
  }

  /** Replaces the contents by these rows, of which there must be some. */
  public Buffer fill(List<? extends Struct> rows) {
    long rowBytes = Layout.of(rows.getFirst().getClass()).size();
    Buffer staging = new Buffer(gpu, Buffer.Use.UPLOAD, rows.size() * rowBytes);
    MemorySegment memory = staging.mapped();
    for (int i = 0; i < rows.size(); i++) {
      Layout.write(rows.get(i), memory, i * rowBytes);
    }
    return fill(staging);
  }

  public Buffer fill(int[] values) {
    Buffer staging = new Buffer(gpu, Buffer.Use.UPLOAD, 4L * values.length);
    staging.mapped().copyFrom(MemorySegment.ofArray(values));
    return fill(staging);
  }

  /** Unlike {@link Gpu#stage} this never submits, so it can be done within a frame. */
  private Buffer fill(Buffer staging) {
    gpu.timeline().retire(staging);
    gpu.commands().copy(staging, 0, scratch(staging.size()), 0, staging.size());
    return buffer;
  }

  @Override
  public void close() {
    gpu.timeline().retire(buffer);
  }
}
