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
    int samples,
    float tolerance,
    float speckWidth,
    float nearWidth) {
  private static final float TOLERANCE = 0.5f;

  /** A shadow's edge is blurred over three texels. */
  private static final float SHADOW_TOLERANCE = 1;

  /** As a share of the picture's height. */
  private static final float NEAR_WIDTH = 1f / 24;

  /** A scene that is not simplified gets every triangle, from the rasteriser. */
  static Sight ofCamera(Contents scene, View view, Matrix4fc toClip, int samples, float widest) {
    float speckWidth = scene.isSimplified() ? widest : 0;
    return new Sight(
        toClip,
        eyeOf(view),
        view.width(),
        view.height(),
        samples,
        scene.isSimplified() ? TOLERANCE : 0,
        speckWidth,
        Math.min(NEAR_WIDTH * view.height(), speckWidth / 2));
  }

  static Sight ofSun(Contents scene, View view, Matrix4fc toClip, int side, float widest) {
    boolean simplified = scene.isSimplified();
    return new Sight(
        toClip,
        eyeOf(view),
        side,
        side,
        1,
        simplified ? SHADOW_TOLERANCE : 0,
        simplified ? widest : 0,
        0);
  }

  /** Of a queue that has been filled. */
  boolean hasSpecks(DrawQueue queue) {
    return speckWidth > 0 && queue.capacity > 0 && queue.order != DrawQueue.Order.BACK_TO_FRONT;
  }

  private static Vector3fc eyeOf(View view) {
    return view.camera().getTranslation(new Vector3f());
  }
}
