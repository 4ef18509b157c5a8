package dev.diorama.render.scene;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.diorama.assets.animation.JointWeights;
import dev.diorama.render.Bending;
import dev.diorama.render.vk.Buffer;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.Resource;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;

/** Joint weights and morph targets on the device, once for all the figures that bend alike. */
final class BendingStore implements Resource {
  /** A buffer of the sources, the joints, their weights and the morph offsets, in that order. */
  static final class Held {
    final Bending bending;
    private final Buffer buffer;
    private int users;

    private Held(Bending bending, Buffer buffer) {
      this.bending = bending;
      this.buffer = buffer;
    }

    long sources() {
      return buffer.address();
    }

    long joints() {
      return sources() + 4L * bending.sources().size();
    }

    long weights() {
      return joints() + 4L * bending.deformation().influences().joints().length;
    }

    long offsets() {
      return weights() + 4L * bending.deformation().influences().weights().length;
    }
  }

  private final Gpu gpu;
  private final Map<Bending, Held> held = new HashMap<>();

  BendingStore(Gpu gpu) {
    this.gpu = gpu;
  }

  Held retain(Bending bending) {
    Held data = held.computeIfAbsent(bending, this::upload);
    data.users++;
    return data;
  }

  void release(Held data) {
    if (--data.users == 0) {
      held.remove(data.bending);
      gpu.timeline().retire(data.buffer);
    }
  }

  @Override
  public void close() {
    held.values().forEach(data -> gpu.timeline().retire(data.buffer));
  }

  private Held upload(Bending bending) {
    int[] sources = bending.sources().stream().toArray();
    JointWeights influences = bending.deformation().influences();
    int slots = influences.joints().length;
    float[] offsets = bending.deformation().morphs().offsets();
    long size = 4 * (1L + sources.length + 2L * slots + offsets.length);
    Buffer staging = gpu.stage(size);
    Held data = new Held(bending, new Buffer(gpu, Buffer.Use.DEVICE, size));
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
