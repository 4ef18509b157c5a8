package dev.diorama.render.pass;

import dev.diorama.render.scene.GpuScene;
import dev.diorama.render.vk.GpuBuffer;
import dev.diorama.render.vk.ShaderStruct;
import org.joml.Vector2i;
import org.joml.Vector2ic;

/** A visibility buffer or a shadow map, as shaders find it. See view.glsl. */
record DepthTarget(long words, Vector2ic size, int samples, int triangleBits, int idMask)
    implements ShaderStruct {
  /** The bits of an item and a triangle together. This leaves 28 of a sample's 64 for its depth. */
  private static final int MIN_ID_BITS = 36;

  /** The hardware rasteriser's attachment holds no more; see attachment-ids.glsl. */
  private static final int MAX_TRIANGLE_BITS = 28;

  static DepthTarget ofDepths(GpuBuffer floats, int width, int height) {
    return new DepthTarget(floats.address(), new Vector2i(width, height), 1, 0, 0);
  }

  /** Only where millions of instances meet a huge mesh do the ids take more of the depth's bits. */
  static DepthTarget ofVisibility(
      GpuBuffer words, int width, int height, int samples, GpuScene scene) {
    int itemBits = bitsFor(scene.meshes().placedPrimitives());
    int idBits = Math.max(itemBits + bitsFor(scene.batches().maxTriangles()), MIN_ID_BITS);
    return new DepthTarget(
        words.address(),
        new Vector2i(width, height),
        samples,
        Math.min(idBits - itemBits, MAX_TRIANGLE_BITS),
        (1 << (idBits - Integer.SIZE)) - 1);
  }

  boolean isDepthOnly() {
    return idMask == 0;
  }

  long rowBytes() {
    return (long) size.x() * samples * (isDepthOnly() ? Float.BYTES : Long.BYTES);
  }

  private static int bitsFor(long count) {
    return Long.SIZE - Long.numberOfLeadingZeros(count);
  }
}
