package dev.diorama.render.scene;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.diorama.assets.animation.JointWeights;
import dev.diorama.render.api.PrimitiveDeformation;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.GpuResource;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;

/**
 * Joint weights and morph targets on the GPU, shared by the skinned meshes that have the same ones.
 */
final class DeformationBuffers implements GpuResource {
  /** A buffer of the sources, the joints, their weights and the morph offsets, in that order. */
  static final class Entry {
    final PrimitiveDeformation source;
    private final GpuBuffer buffer;
    private int refCount;

    private Entry(PrimitiveDeformation source, GpuBuffer buffer) {
      this.source = source;
      this.buffer = buffer;
    }

    long sources() {
      return buffer.address();
    }

    long joints() {
      return sources() + 4L * source.sources().size();
    }

    long weights() {
      return joints() + 4L * source.deformation().influences().joints().length;
    }

    long offsets() {
      return weights() + 4L * source.deformation().influences().weights().length;
    }
  }

  private final Gpu gpu;
  private final Map<PrimitiveDeformation, Entry> entries = new HashMap<>();

  DeformationBuffers(Gpu gpu) {
    this.gpu = gpu;
  }

  Entry retain(PrimitiveDeformation source) {
    Entry data = entries.computeIfAbsent(source, this::upload);
    data.refCount++;
    return data;
  }

  void release(Entry data) {
    if (--data.refCount == 0) {
      entries.remove(data.source);
      gpu.timeline().retire(data.buffer);
    }
  }

  @Override
  public void close() {
    entries.values().forEach(data -> gpu.timeline().retire(data.buffer));
  }

  private Entry upload(PrimitiveDeformation source) {
    int[] sources = source.sources().stream().toArray();
    JointWeights influences = source.deformation().influences();
    int slots = influences.joints().length;
    float[] offsets = source.deformation().morphs().offsets();
    long size = 4 * (1L + sources.length + 2L * slots + offsets.length);
    GpuBuffer staging = gpu.stagingBuffer(size);
    Entry data = new Entry(source, new GpuBuffer(gpu, GpuBuffer.Usage.DEVICE, size));
    MemorySegment bytes = staging.mapped();
    long start = data.sources();
    MemorySegment.copy(sources, 0, bytes, JAVA_INT, 0, sources.length);
    MemorySegment.copy(influences.joints(), 0, bytes, JAVA_INT, data.joints() - start, slots);
    MemorySegment.copy(influences.weights(), 0, bytes, JAVA_FLOAT, data.weights() - start, slots);
    MemorySegment.copy(offsets, 0, bytes, JAVA_FLOAT, data.offsets() - start, offsets.length);
    gpu.commands().copy(staging, 0, data.buffer, 0, size);
    return data;
  }
}
