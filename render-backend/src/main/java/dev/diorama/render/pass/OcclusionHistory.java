package dev.diorama.render.pass;

import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.vk.Gpu;
import dev.diorama.render.vk.GpuResource;
import dev.diorama.render.vk.GrowableBuffer;

/**
 * The primitives that the last frame showed, which are the next one's occluders. They only choose
 * what is drawn first, so no pixel depends on them.
 */
final class OcclusionHistory implements GpuResource {
  /**
   * Without a last frame, the occluders are the primitives that are wider than this share of the
   * picture's height.
   */
  private static final float FIRST_OCCLUDERS = 1f / 24;

  /** With fewer triangles, a second phase costs more than it saves. */
  private static final int MIN_TRIANGLES = 2_000_000;

  private static final int MIN_TRIANGLES_IN_SOFTWARE = 50_000;

  /**
   * See last-seen.glsl.
   *
   * @param occluderShare of the picture's height: wider primitives are occluders, seen or not
   */
  record Table(long address, int mask, int lastFrame, float occluderShare) {
    /** For no occlusion culling. */
    static final Table NONE = new Table(0, 0, 0, 0);
  }

  private final Gpu gpu;
  private final GrowableBuffer lastSeen;
  private Table last = Table.NONE;

  OcclusionHistory(Gpu gpu) {
    this.gpu = gpu;
    lastSeen = new GrowableBuffer(gpu);
  }

  /**
   * The table for a new frame, whose shading must mark what it shows with the number after {@code
   * lastFrame}.
   */
  Table next(GpuScene scene) {
    if (!scene.isLodEnabled()
        || scene.meshes().placedTriangles()
            < (gpu.limits().lavapipe() ? MIN_TRIANGLES_IN_SOFTWARE : MIN_TRIANGLES)) {
      return Table.NONE;
    }
    int slots = 4 * Integer.highestOneBit((int) scene.meshes().placedPrimitives());
    if (slots - 1 > last.mask()) {
      long bytes = (long) Integer.BYTES * slots;
      gpu.commands().zero(lastSeen.scratch(bytes), bytes);
      last = new Table(lastSeen.current().address(), slots - 1, 1, FIRST_OCCLUDERS);
    } else {
      last = new Table(last.address(), last.mask(), last.lastFrame() + 1, Float.POSITIVE_INFINITY);
    }
    return last;
  }

  @Override
  public void close() {
    lastSeen.close();
  }
}
