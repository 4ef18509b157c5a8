package dev.diorama.editor.spatial;

import dev.diorama.assets.model.Lens;
import org.joml.Vector2f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A camera and the size of its picture. Points in the picture count from its top left corner. */
public record Projection(Camera camera, float width, float height) {
  /** The ray through a point of the picture. Its direction is a unit long. */
  public Ray ray(float x, float y) {
    Vector3f origin = inCamera(x, y, 0);
    Vector3f direction = inCamera(x, y, 1).sub(origin).normalize();
    return new Ray(
        origin.rotate(camera.orientation()).add(camera.eye()),
        direction.rotate(camera.orientation()));
  }

  private Vector3f inCamera(float x, float y, float depth) {
    float pixel = pixelSize(depth);
    return new Vector3f((x - width / 2) * pixel, (height / 2 - y) * pixel, -depth);
  }

  /** Where a point that lies before the camera is seen. */
  public Vector2f project(Vector3fc point) {
    Vector3f seen = seen(point);
    float pixel = pixelSize(-seen.z);
    return new Vector2f(width / 2 + seen.x / pixel, height / 2 - seen.y / pixel);
  }

  /** Where the camera looks, a unit long. */
  public Vector3f forward() {
    return new Vector3f(0, 0, -1).rotate(camera.orientation());
  }

  /** The direction of the ray that meets a point before the camera. */
  public Vector3f towards(Vector3fc point) {
    Vector2f seen = project(point);
    return new Vector3f(ray(seen.x, seen.y).direction());
  }

  /** Whether a point lies beyond the near plane, so that it can be projected. */
  public boolean faces(Vector3fc point) {
    return depth(point) > camera.lens().near();
  }

  /** How far before the camera a point lies, along its axis. */
  public float depth(Vector3fc point) {
    return -seen(point).z;
  }

  /** The length in the world that a pixel covers at this depth. */
  public float pixelSize(float depth) {
    float halfHeight =
        switch (camera.lens()) {
          case Lens.Perspective lens -> depth * (float) Math.tan(lens.fieldOfView() / 2);
          case Lens.Orthographic lens -> lens.halfHeight();
        };
    return 2 * halfHeight / height;
  }

  private Vector3f seen(Vector3fc point) {
    return camera.orientation().transformInverse(point.sub(camera.eye(), new Vector3f()));
  }
}
