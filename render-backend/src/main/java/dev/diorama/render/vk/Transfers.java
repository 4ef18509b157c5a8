package dev.diorama.render.vk;

import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;

/** One-off copies from the host to the device and back, outside a frame. */
public final class Transfers {
  private Transfers() {}

  /** A new buffer with these bytes, of which there must be some. It may submit. */
  public static GpuBuffer upload(Gpu gpu, MemorySegment bytes) {
    GpuBuffer staging = gpu.stagingBuffer(bytes.byteSize());
    staging.mapped().copyFrom(bytes);
    GpuBuffer buffer = new GpuBuffer(gpu, GpuBuffer.Usage.DEVICE, bytes.byteSize());
    gpu.commands().copy(staging, 0, buffer, 0, bytes.byteSize());
    gpu.commands().barrier();
    return buffer;
  }

  /** Waits for the device, and fills {@code target} from the start of a buffer. */
  public static void download(Gpu gpu, GpuBuffer source, MemorySegment target) {
    long bytes = target.byteSize();
    download(
        gpu,
        bytes,
        readback -> gpu.commands().copy(source, 0, readback, 0, bytes),
        target::copyFrom);
  }

  /**
   * Waits for the device, and reads back so many bytes.
   *
   * @param recordCopies records the copies that fill the readback buffer
   * @param read gets the bytes, which are valid only during the call
   */
  public static void download(
      Gpu gpu, long bytes, Consumer<GpuBuffer> recordCopies, Consumer<MemorySegment> read) {
    GpuBuffer readback = new GpuBuffer(gpu, GpuBuffer.Usage.READBACK, bytes);
    long submission = gpu.timeline().next();
    try {
      gpu.commands().barrier();
      recordCopies.accept(readback);
      gpu.commands().barrier();
      gpu.timeline().await(submission);
      read.accept(readback.readBack());
    } finally {
      gpu.timeline().retire(submission, readback);
    }
  }
}
