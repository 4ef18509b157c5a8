package dev.diorama.render.pass;

import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3fc;

/**
 * A view to draw the scene from: the camera's, or a shadow map's.
 *
 * @param toClip from the world moved so that {@code eye} is at the origin
 * @param firstRow and the rows up to {@code lastRow} are drawn, and the others stay as they are
 */
record CullView(
    Matrix4fc toClip,
    Vector3fc eye,
    DepthTarget target,
    int firstRow,
    int lastRow,
    boolean wireframe) {
  private static final float LOD_ERROR = 0.5f;

  /** A shadow's edge is blurred over several texels. */
  private static final float SHADOW_LOD_ERROR = 1;

  static CullView of(FrameData frame, DepthTarget target, boolean wireframe) {
    return new CullView(frame.toClip(), frame.eye(), target, 0, target.size().y() - 1, wireframe);
  }

  int width() {
    return target.size().x();
  }

  int height() {
    return target.size().y();
  }

  /** The screen-space error, in pixels, that an LOD must stay under. */
  float lodError() {
    return target.isDepthOnly() ? SHADOW_LOD_ERROR : LOD_ERROR;
  }

  /** What to time one of its steps as. */
  String passName(String step) {
    return target.isDepthOnly() ? "shadows" : step;
  }

  /** The frustum of the rows that are drawn. */
  Matrix4f rowsToClip() {
    float scale = (float) height() / (lastRow - firstRow + 1);
    float centre = (firstRow + lastRow + 1f) / height() - 1;
    return new Matrix4f().scale(1, scale, 1).translate(0, -centre, 0).mul(toClip);
  }
}
