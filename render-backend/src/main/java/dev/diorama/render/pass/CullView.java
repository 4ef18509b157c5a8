package dev.diorama.render.pass;

import dev.diorama.render.api.View;
import dev.diorama.render.scene.GpuScene;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The view that a draw queue is culled for: the camera's, or a shadow cascade's.
 *
 * @param toClip from the world moved so that {@code eye} is at the origin
 * @param lodError the screen-space error, in pixels, that an LOD must stay under; 0 for every
 *     triangle
 * @param maxComputeWidth the widest instance, in pixels, for the {@link ComputeRasterizer}; 0 for
 *     none
 * @param occluderWidth narrower instances are tested against the depth of the others; 0 for no
 *     occlusion culling
 */
record CullView(
    Matrix4fc toClip,
    Vector3fc eye,
    int width,
    int height,
    int samples,
    float lodError,
    float maxComputeWidth,
    float occluderWidth) {
  private static final float LOD_ERROR = 0.5f;

  /** A shadow's edge is blurred over three texels. */
  private static final float SHADOW_LOD_ERROR = 1;

  /** As a share of the picture's height. */
  private static final float OCCLUDER_WIDTH = 1f / 24;

  /** With LODs off, every triangle is drawn, and by the hardware. */
  static CullView ofCamera(
      GpuScene scene, View view, Matrix4fc toClip, int samples, float maxWidth) {
    float maxComputeWidth = scene.isLodEnabled() ? maxWidth : 0;
    return new CullView(
        toClip,
        eyeOf(view),
        view.width(),
        view.height(),
        samples,
        scene.isLodEnabled() ? LOD_ERROR : 0,
        maxComputeWidth,
        Math.min(OCCLUDER_WIDTH * view.height(), maxComputeWidth / 2));
  }

  static CullView ofSun(GpuScene scene, View view, Matrix4fc toClip, int side, float maxWidth) {
    boolean lod = scene.isLodEnabled();
    return new CullView(
        toClip, eyeOf(view), side, side, 1, lod ? SHADOW_LOD_ERROR : 0, lod ? maxWidth : 0, 0);
  }

  /** Whether part of a filled queue may be for the compute rasteriser. */
  boolean usesCompute(DrawQueue queue) {
    return maxComputeWidth > 0
        && queue.capacity > 0
        && queue.order != DrawQueue.Order.BACK_TO_FRONT;
  }

  private static Vector3fc eyeOf(View view) {
    return view.camera().getTranslation(new Vector3f());
  }
}
