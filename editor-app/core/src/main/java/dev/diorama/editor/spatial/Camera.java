package dev.diorama.editor.spatial;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Lens;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A point of view. As in glTF, it looks down its own -Z axis, with +Y up.
 *
 * @param distance from the eye to what it looks at; 0 if that is not known
 */
public record Camera(Vector3dc eye, Quaterniondc orientation, Lens lens, double distance) {
  /** The vertical field of view that is used where nobody has chosen one, in radians. */
  public static final double FIELD_OF_VIEW = Math.toRadians(45);

  /** From +X, +Y and +Z. */
  public static final Vector3dc THREE_QUARTERS = new Vector3d(1, 0.8, 1).normalize();

  /** A perspective camera with Y up. It has no far plane, and its near one suits the distance. */
  public static Camera lookingAt(Vector3dc eye, Vector3dc target, double fieldOfView) {
    Vector3d back = eye.sub(target, new Vector3d());
    double level = Math.hypot(back.x, back.z);
    Quaterniond orientation =
        new Quaterniond().rotationYXZ(Math.atan2(back.x, back.z), -Math.atan2(back.y, level), 0);
    double near = Math.clamp(back.length() / 1000, 1e-6, 0.05);
    return new Camera(
        new Vector3d(eye),
        orientation,
        new Lens.Perspective((float) fieldOfView, (float) near, Float.POSITIVE_INFINITY),
        back.length());
  }

  /** Shows the whole box from this direction, in a picture {@code aspect} times as wide as tall. */
  public static Camera framing(Bounds bounds, Vector3dc from, double aspect) {
    Bounds box = bounds.isEmpty() ? new Bounds(-1, 0, -1, 1, 1, 1) : bounds;
    Quaterniondc orientation = lookingAt(from, new Vector3d(), FIELD_OF_VIEW).orientation();
    double slope = Math.tan(FIELD_OF_VIEW / 2) / 1.1;
    Vector3d half = box.size().mul(0.5);
    double distance = 0;
    for (int corner = 0; corner < 8; corner++) {
      Vector3d seen =
          orientation.transformInverse(
              new Vector3d(half).mul(sign(corner & 1), sign(corner & 2), sign(corner & 4)));
      double across = Math.max(Math.abs(seen.x) / aspect, Math.abs(seen.y));
      distance = Math.max(distance, seen.z + across / slope);
    }
    Vector3d target = box.centre();
    Vector3d back = new Vector3d(from).normalize(distance > 0 ? distance : 1);
    return lookingAt(back.add(target), target, FIELD_OF_VIEW);
  }

  private static int sign(int bit) {
    return bit == 0 ? -1 : 1;
  }

  /** The view from a shown node that has a camera. Its scale is ignored, as glTF says. */
  public static Camera of(World world, int node) {
    Matrix4x3d pose = world.matrix(node, new Matrix4x3d());
    Vector3d back = pose.getColumn(2, new Vector3d()).normalize();
    Vector3d up = pose.getColumn(1, new Vector3d());
    int camera = world.document().nodes().link(node, "camera");
    return new Camera(
        pose.getTranslation(new Vector3d()),
        new Quaterniond().lookAlong(back.negate(), up).conjugate().normalize(),
        world.document().model().camera(camera),
        0);
  }

  /** From the world to the camera's own space. */
  public Matrix4x3d view() {
    return new Matrix4x3d().translationRotate(eye, orientation).invert();
  }
}
