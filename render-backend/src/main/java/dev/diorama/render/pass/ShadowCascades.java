package dev.diorama.render.pass;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Lens;
import dev.diorama.render.api.View;
import dev.diorama.render.vk.ShaderStruct;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Stable cascaded shadow maps (CSM): the placement of the cascades. Each bounds a slice of the
 * frustum whose ends are powers of three, so its size does not follow the camera, and it moves in
 * steps of many whole texels. Shadow edges thus do not shimmer, and a map serves many frames.
 */
final class ShadowCascades {
  private static final int MAX_COUNT = 6;

  private static final double RATIO = 3;

  /** Room around the scene at rest, for what its animations move. */
  private static final double MARGIN = 1.1;

  /** A cascade that is not this much finer than one over the whole scene is not worth drawing. */
  private static final double MIN_GAIN = Math.sqrt(2);

  /**
   * A cascade moves in steps of its side over this. The one around the whole scene takes finer
   * steps.
   */
  private static final int STEPS = 8;

  private static final int WHOLE_SCENE_STEPS = 32;

  /** See lighting.glsl. */
  record Cascade(long map, Vector2fc centre, Vector2fc depth, float radius, float texel)
      implements ShaderStruct {}

  /** In light space. */
  private record Square(Vector3dc centre, double radius) {}

  private final Matrix4d toLightSpace;
  private final Vector3d eye;
  private final int side;
  private final Vector3d middle;
  private final double radius;
  private final List<Square> squares = new ArrayList<>();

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

  /** From the finest. Y is not flipped, so faces wind the other way; both sides cast shadows. */
  List<ShadowMap.Key> keys() {
    return squares.stream()
        .map(square -> {
          var own =
              new Vector3f(
                  toLightSpace
                      .transpose3x3(new Matrix3d())
                      .transform(square.centre(), new Vector3d()));
          Matrix4d toClip =
              new Matrix4d()
                  .translate(0, 0, 0.5)
                  .scale(1 / square.radius(), 1 / square.radius(), depthScale())
                  .translate(centreFrom(new Vector3d(own), square).negate())
                  .mul(toLightSpace);
          return new ShadowMap.Key(new Matrix4f(toClip), own, side);
        })
        .toList();
  }

  Cascade entry(int index, long map) {
    Square square = squares.get(index);
    Vector3d centre = centreFrom(eye, square);
    return new Cascade(
        map,
        new Vector2f((float) centre.x, (float) centre.y),
        new Vector2f((float) depthScale(), (float) (0.5 - centre.z * depthScale())),
        (float) square.radius(),
        (float) (2 * square.radius() / side));
  }

  Matrix4x3fc toLightSpace() {
    return new Matrix4f(toLightSpace).get4x3(new Matrix4x3f());
  }

  /** From Z in light space to a depth, which grows towards the sun. */
  private double depthScale() {
    return 1 / (4 * radius);
  }

  private Vector3d centreFrom(Vector3dc origin, Square square) {
    return square
        .centre()
        .sub(toLightSpace.transformDirection(origin, new Vector3d()), new Vector3d());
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
    double half = whole ? radius : size * STEPS / (STEPS - 1);
    double step = 2 * half / (whole ? WHOLE_SCENE_STEPS : STEPS);
    Vector3d snapped =
        toLightSpace
            .transformDirection(whole ? middle : centre, new Vector3d())
            .div(step)
            .round()
            .mul(step);
    // An edit at the scene's edge moves its middle a little, which must not change every depth.
    snapped.z =
        Math.round(toLightSpace.transformDirection(middle, new Vector3d()).z / radius) * radius;
    // Adding zero turns -0 into 0, so that the keys are equal.
    squares.add(new Square(snapped.add(0, 0, 0), half));
    return whole;
  }

  private static double roundUpToPower(double value, double ratio) {
    return Math.pow(ratio, Math.ceil(Math.log(Math.max(value, 1e-9)) / Math.log(ratio)));
  }
}
