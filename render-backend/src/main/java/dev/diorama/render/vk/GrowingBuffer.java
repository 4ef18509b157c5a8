package dev.diorama.render.vk;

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

  /** At least so many bytes, with any contents. */
  public Buffer scratch(long bytes) {
    if (bytes > buffer.size()) {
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

  @Override
  public void close() {
    gpu.timeline().retire(buffer);
  }
}
