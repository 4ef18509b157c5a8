package dev.diorama.render.scene;

import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;
import dev.diorama.render.vk.ScalarLayout;
import dev.diorama.render.vk.ShaderStruct;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.BitSet;
import org.joml.Vector3f;

/**
 * A GPU array with a copy in host memory. Rows are edited in the copy, and dirty pages are
 * uploaded.
 */
final class GpuTable implements GpuResource {
  /** Culling reads whole clusters of instances. */
  private static final int PAGE_ROWS = InstanceClusters.NODES;

  private final Gpu gpu;
  private final GrowableBuffer device;
  private final long rowBytes;
  private final BitSet changedPages = new BitSet();
  private MemorySegment host = MemorySegment.NULL;
  private int pages;

  GpuTable(Gpu gpu, int rowBytes) {
    this.gpu = gpu;
    this.rowBytes = rowBytes;
    device = new GrowableBuffer(gpu);
  }

  GpuTable(Gpu gpu, Class<? extends ShaderStruct> row) {
    this(gpu, ScalarLayout.of(row).size());
  }

  void set(int row, ShaderStruct value) {
    long offset = edit(row);
    ScalarLayout.write(value, host, offset);
  }

  /**
   * Changes only a centre and the extent that follows it, at an offset in a row. It is far quicker
   * than {@link #set}.
   */
  void setBox(int row, int offset, Aabb box) {
    long at = edit(row) + offset;
    Vector3f centre = box.centre();
    Vector3f extent = box.extent();
    float[] numbers = {centre.x, centre.y, centre.z, extent.x, extent.y, extent.z};
    MemorySegment.copy(numbers, 0, host, ValueLayout.JAVA_FLOAT, at, numbers.length);
  }

  /** Says that no shader may read a row until it is set again. */
  void discard(int row) {
    if (gpu.poison().isEnabled()) {
      long offset = edit(row);
      gpu.poison().fill(host.asSlice(offset, rowBytes));
    }
  }

  /** Notes that a row changes, and says where it is in {@link #host}. New rows are all zero. */
  long edit(int row) {
    int page = row / PAGE_ROWS;
    if (page >= pages) {
      if (offsetOf(page + 1) > host.byteSize()) {
        host = Arena.ofAuto().allocate(offsetOf(page + 1 + page / 2), Long.BYTES).copyFrom(host);
      }
      changedPages.set(pages, page);
      pages = page + 1;
    }
    changedPages.set(page);
    return row * rowBytes;
  }

  /** The rows. The next {@link #edit} may move them. */
  MemorySegment host() {
    return host;
  }

  void flush() {
    if (changedPages.isEmpty()) {
      return;
    }
    GpuBuffer target = device.extend(offsetOf(pages));
    GpuBuffer staging = gpu.stagingBuffer(offsetOf(changedPages.cardinality()));
    long staged = 0;
    for (int first = changedPages.nextSetBit(0); first >= 0; ) {
      int end = changedPages.nextClearBit(first);
      long bytes = offsetOf(end - first);
      MemorySegment.copy(host, offsetOf(first), staging.mapped(), staged, bytes);
      gpu.commands().copy(staging, staged, target, offsetOf(first), bytes);
      staged += bytes;
      first = changedPages.nextSetBit(end);
    }
    gpu.commands().barrier();
    changedPages.clear();
  }

  long address() {
    return device.current().address();
  }

  @Override
  public void close() {
    device.close();
  }

  private long offsetOf(int page) {
    return rowBytes * PAGE_ROWS * page;
  }
}
