package dev.diorama.render.vk;

import org.jspecify.annotations.Nullable;

/**
 * Keeps the last frame's readback buffer for the next, since the host takes milliseconds to map the
 * pages of a large one.
 */
public final class ReadbackBuffers implements GpuResource {
  private final Gpu gpu;
  private @Nullable GpuBuffer spare;
  private boolean closed;

  public ReadbackBuffers(Gpu gpu) {
    this.gpu = gpu;
  }

  /** One of exactly this size, with undefined contents. */
  public GpuBuffer take(long bytes) {
    GpuBuffer kept = spare;
    if (kept == null || kept.size() != bytes) {
      return new GpuBuffer(gpu, GpuBuffer.Usage.READBACK, bytes);
    }
    spare = null;
    return kept;
  }

  /** The device must be done with it. */
  public void recycle(GpuBuffer buffer) {
    if (spare != null) {
      spare.close();
    }
    spare = buffer;
    if (closed) {
      close();
    }
  }

  @Override
  public void close() {
    closed = true;
    if (spare != null) {
      spare.close();
      spare = null;
    }
  }
}
