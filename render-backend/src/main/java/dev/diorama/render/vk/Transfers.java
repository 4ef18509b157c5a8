package dev.diorama.render.vk;

import java.lang.foreign.MemorySegment;

/** Whole arrays, to the device and back. */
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
    GpuBuffer readback = new GpuBuffer(gpu, GpuBuffer.Usage.READBACK, target.byteSize());
    long submission = gpu.timeline().next();
    try {
      gpu.commands().copy(source, 0, readback, 0, target.byteSize());
      gpu.commands().barrier();
      gpu.timeline().await(submission);
      target.copyFrom(readback.mapped());
    } finally {
      gpu.timeline().retire(submission, readback);
    }
  }
}
