package dev.diorama.render.pass;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Lens;
import dev.diorama.render.api.View;
import dev.diorama.render.vk.ShaderStruct;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Stable cascaded shadow maps (CSM): the placement of the cascades. Each bounds a slice of the
 * frustum whose ends are powers of three, so its size does not follow the camera, and it is snapped
 * to whole texels. Shadow edges thus do not shimmer.
 */
final class ShadowCascades {
  static final int MAX_COUNT = 6;

  private static final double RATIO = 3;

  /** Room around the scene at rest, for what its animations move. */
  private static final double MARGIN = 1.1;

  /** A cascade that is not this much finer than one over the whole scene is not worth drawing. */
  private static final double MIN_GAIN = Math.sqrt(2);

  /** A square in light space, with its centre relative to the eye. */
  record Cascade(Vector2fc centre, float radius) implements ShaderStruct {}

  private final Matrix4d toLightSpace;
  private final Vector3d eye;
  private final int side;
  private final Vector3d middle;
  private final double radius;
  private final List<Cascade> cascades = new ArrayList<>();

  /** The bounds must not be empty. */
  ShadowCascades(View view, Vector3fc toSun, Bounds bounds, int side) {
    this.side = side;
    Vector3d up = Math.abs(toSun.y()) < 0.999 ? new Vector3d(0, 1, 0) : new Vector3d(1, 0, 0);
    toLightSpace = new Matrix4d().lookAlong(new Vector3d(toSun).negate(), up);
    eye = new Vector3d(view.camera().getTranslation(new Vector3f()));
    middle = new Vector3d(bounds.centre());
    radius = roundUpToPower(MARGIN * new Vector3d(bounds.size()).length() / 2, Math.pow(2, 0.25));

    Vector3d forward = new Vector3d(view.camera().transformDirection(new Vector3f(0, 0, -1)));
    double depth = middle.sub(eye, new Vector3d()).dot(forward);
    double half = new Vector3d(forward).absolute().dot(new Vector3d(bounds.size())) / 2;
    double corner = Math.hypot(1, (double) view.width() / view.height());
    switch (view.lens()) {
      case Lens.Perspective lens ->
          splitFrustum(
              forward,
              Math.max(depth - half, lens.near()),
              Math.min(depth + half, lens.far()),
              Math.tan(lens.fieldOfView() / 2.0) * corner);
      // One cascade covers the view at the scene's centre, and another the whole scene.
      case Lens.Orthographic lens -> {
        if (!add(
            new Vector3d(eye).fma(depth, forward),
            roundUpToPower(2 * Math.abs(lens.halfHeight()) * corner, 2))) {
          add(middle, radius);
        }
      }
    }
  }

  /** From the finest. */
  List<Cascade> cascades() {
    return cascades;
  }

  Matrix4x3fc toLightSpace() {
    return new Matrix4f(toLightSpace).get4x3(new Matrix4x3f());
  }

  /** The scale and offset from Z in light space to a depth, which is 1 towards the sun. */
  Vector2fc depth() {
    double z = toLightSpace.transformDirection(middle.sub(eye, new Vector3d())).z;
    double scale = 1 / (4 * radius);
    return new Vector2f((float) scale, (float) (0.5 - z * scale));
  }

  /** Y is not flipped, so faces wind the other way; both sides cast shadows. */
  Matrix4fc toClip(Cascade cascade) {
    Vector2fc depth = depth();
    return new Matrix4f(
        new Matrix4d()
            .translate(0, 0, depth.y())
            .scale(1.0 / cascade.radius(), 1.0 / cascade.radius(), depth.x())
            .translate(-cascade.centre().x(), -cascade.centre().y(), 0)
            .mul(toLightSpace));
  }

  private void splitFrustum(
      Vector3d forward, double nearest, double farthest, double tanHalfDiagonal) {
    if (farthest <= 0) {
      return;
    }
    double last = roundUpToPower(farthest, RATIO);
    for (int i = MAX_COUNT - 1; i >= 0; i--) {
      double far = last / Math.pow(RATIO, i);
      // The smallest sphere around the slice from far / RATIO to far.
      double centre =
          Math.min(far * (1 + 1 / RATIO) / 2 * (1 + tanHalfDiagonal * tanHalfDiagonal), far);
      if ((far >= nearest || i == 0)
          && add(
              new Vector3d(eye).fma(centre, forward),
              Math.hypot(far - centre, far * tanHalfDiagonal))) {
        return;
      }
    }
  }

  /**
   * Adds a cascade around a sphere, or around the whole scene if that is not much larger, and says
   * whether it covers the whole scene.
   */
  private boolean add(Vector3d centre, double size) {
    boolean whole = MIN_GAIN * size >= radius;
    double half = whole ? radius : size;
    double texel = 2 * half / side;
    Vector3d snapped =
        toLightSpace
            .transformDirection(whole ? middle : centre, new Vector3d())
            .div(texel)
            .round()
            .mul(texel)
            .sub(toLightSpace.transformDirection(eye, new Vector3d()));
    cascades.add(new Cascade(new Vector2f((float) snapped.x, (float) snapped.y), (float) half));
    return whole;
  }

  private static double roundUpToPower(double value, double ratio) {
    return Math.pow(ratio, Math.ceil(Math.log(Math.max(value, 1e-9)) / Math.log(ratio)));
  }
}
