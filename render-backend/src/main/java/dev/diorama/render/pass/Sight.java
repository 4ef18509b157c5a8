package dev.diorama.render.pass;

import dev.diorama.render.View;
import dev.diorama.render.scene.Contents;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * What a queue is filled for: the camera's view, or the sun's.
 *
 * @param toClip from the world moved so that {@code eye} is at the origin
 * @param tolerance the error in pixels that a detail level must stay under; 0 for every triangle
 * @param speckWidth the widest instance, in pixels, to leave to {@link Specks}; 0 for none
 * @param nearWidth specks that are narrower are tested against the depth of the others; 0 for no
 *     test
 */
record Sight(
    Matrix4fc toClip,
    Vector3fc eye,
    int width,
    int height,
    float tolerance,
    float speckWidth,
    float nearWidth) {
  private static final float TOLERANCE = 0.5f;

  /** A shadow's edge is blurred over three texels. */
  private static final float SHADOW_TOLERANCE = 1;

  /** As a share of the picture's height. */
  private static final float NEAR_WIDTH = 1f / 24;

  static Sight ofCamera(Contents scene, View view, Matrix4fc toClip, float speckWidth) {
    return of(
        scene,
        view,
        toClip,
        view.width(),
        view.height(),
        TOLERANCE,
        speckWidth,
        Math.min(NEAR_WIDTH * view.height(), speckWidth / 2));
  }

  static Sight ofSun(Contents scene, View view, Matrix4fc toClip, int side, float speckWidth) {
    return of(scene, view, toClip, side, side, SHADOW_TOLERANCE, speckWidth, 0);
  }

  /** Of a queue that has been filled. */
  boolean hasSpecks(DrawQueue queue) {
    return speckWidth > 0 && queue.capacity > 0 && queue.order != DrawQueue.Order.BACK_TO_FRONT;
  }

  private static Sight of(
      Contents scene,
      View view,
      Matrix4fc toClip,
      int width,
      int height,
      float tolerance,
      float speckWidth,
      float nearWidth) {
    Vector3fc eye = view.camera().getTranslation(new Vector3f());
    return scene.isSimplified()
        ? new Sight(toClip, eye, width, height, tolerance, speckWidth, nearWidth)
        : new Sight(toClip, eye, width, height, 0, 0, 0);
  }
}
