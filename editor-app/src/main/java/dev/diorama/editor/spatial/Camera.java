package dev.diorama.editor.spatial;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Lens;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A point of view. As in glTF, it looks down its own -Z axis, with +Y up. */
public record Camera(Vector3fc eye, Quaternionfc orientation, Lens lens) {
  /** The vertical field of view that is used where nobody has chosen one, in radians. */
  public static final float FIELD_OF_VIEW = (float) Math.toRadians(45);

  /** From +X, +Y and +Z. */
  public static final Vector3fc THREE_QUARTERS = new Vector3f(1, 0.8f, 1).normalize();

  /** A perspective camera with Y up. It has no far plane, and its near one suits the distance. */
  public static Camera lookingAt(Vector3fc eye, Vector3fc target, float fieldOfView) {
    Vector3f back = eye.sub(target, new Vector3f());
    float level = (float) Math.hypot(back.x, back.z);
    Quaternionf orientation =
        new Quaternionf()
            .rotationYXZ((float) Math.atan2(back.x, back.z), (float) -Math.atan2(back.y, level), 0);
    float near = Math.clamp(back.length() / 1000, 1e-6f, 0.05f);
    return new Camera(
        new Vector3f(eye),
        orientation,
        new Lens.Perspective(fieldOfView, near, Float.POSITIVE_INFINITY));
  }

  /** Shows the whole box from this direction, in a picture {@code aspect} times as wide as tall. */
  public static Camera framing(Bounds bounds, Vector3fc from, float aspect) {
    Bounds box = bounds.isEmpty() ? new Bounds(-1, 0, -1, 1, 1, 1) : bounds;
    Quaternionfc orientation = lookingAt(from, new Vector3f(), FIELD_OF_VIEW).orientation();
    float slope = (float) Math.tan(FIELD_OF_VIEW / 2) / 1.1f;
    Vector3f half = box.size().mul(0.5f);
    float distance = 0;
    for (int corner = 0; corner < 8; corner++) {
      Vector3f seen =
          orientation.transformInverse(
              new Vector3f(half).mul(sign(corner & 1), sign(corner & 2), sign(corner & 4)));
      float across = Math.max(Math.abs(seen.x) / aspect, Math.abs(seen.y));
      distance = Math.max(distance, seen.z + across / slope);
    }
    Vector3f target = box.centre();
    Vector3f back = new Vector3f(from).normalize(distance > 0 ? distance : 1);
    return lookingAt(back.add(target), target, FIELD_OF_VIEW);
  }

  private static int sign(int bit) {
    return bit == 0 ? -1 : 1;
  }

  /** The view from a shown node that has a camera. Its scale is ignored, as glTF says. */
  public static Camera of(World world, int node) {
    Matrix4x3f pose = world.matrix(node, new Matrix4x3f());
    Vector3f back = pose.getColumn(2, new Vector3f()).normalize();
    Vector3f up = pose.getColumn(1, new Vector3f());
    int camera = world.document().nodes().link(node, "camera");
    return new Camera(
        pose.getTranslation(new Vector3f()),
        new Quaternionf().lookAlong(back.negate(), up).conjugate().normalize(),
        world.document().model().camera(camera));
  }

  /** From the world to the camera's own space. */
  public Matrix4x3f view() {
    return new Matrix4x3f().translationRotate(eye, orientation).invert();
  }
}
