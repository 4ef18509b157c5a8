package dev.diorama.render.pass;

import dev.diorama.render.View;
import org.joml.Matrix4fc;

/**
 * What a queue is filled for: the camera's view, or the sun's.
 *
 * @param tolerance the error in pixels that a detail level must stay under; 0 for every triangle
 * @param speckWidth the widest instance, in pixels, to leave to {@link Specks}; 0 for none
 * @param nearWidth specks that are narrower are tested against the depth of the others; 0 for no
 *     test
 */
record Sight(
    Matrix4fc toClip, int width, int height, float tolerance, float speckWidth, float nearWidth) {
  private static final float TOLERANCE = 0.5f;

  /** A shadow's edge is blurred over three texels. */
  private static final float SHADOW_TOLERANCE = 1;

  /** As a share of the picture's height. */
  private static final float NEAR_WIDTH = 1f / 24;

  static Sight ofCamera(View view, Matrix4fc toClip, float speckWidth) {
    return of(
        view,
        toClip,
        view.width(),
        view.height(),
        TOLERANCE,
        speckWidth,
        Math.min(NEAR_WIDTH * view.height(), speckWidth / 2));
  }

  static Sight ofSun(View view, Matrix4fc toClip, int side, float speckWidth) {
    return of(view, toClip, side, side, SHADOW_TOLERANCE, speckWidth, 0);
  }

  /** Of a queue that has been filled. */
  boolean hasSpecks(DrawQueue queue) {
    return speckWidth > 0 && queue.capacity > 0 && queue.order != DrawQueue.Order.BACK_TO_FRONT;
  }

  private static Sight of(
      View view,
      Matrix4fc toClip,
      int width,
      int height,
      float tolerance,
      float speckWidth,
      float nearWidth) {
    return view.simplified()
        ? new Sight(toClip, width, height, tolerance, speckWidth, nearWidth)
        : new Sight(toClip, width, height, 0, 0, 0);
  }
}
