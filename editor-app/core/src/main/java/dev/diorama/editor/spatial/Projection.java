package dev.diorama.editor.spatial;

import dev.diorama.assets.model.Lens;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A camera and the size of its picture. Points in the picture count from its top left corner. */
public record Projection(Camera camera, double width, double height) {
  /** The ray through a point of the picture. Its direction is a unit long. */
  public Ray ray(double x, double y) {
    Vector3d origin = inCamera(x, y, 0);
    Vector3d direction = inCamera(x, y, 1).sub(origin).normalize();
    return new Ray(
        origin.rotate(camera.orientation()).add(camera.eye()),
        direction.rotate(camera.orientation()));
  }

  private Vector3d inCamera(double x, double y, double depth) {
    double pixel = pixelSize(depth);
    return new Vector3d((x - width / 2) * pixel, (height / 2 - y) * pixel, -depth);
  }

  /** Where a point that lies before the camera is seen. */
  public Vector2d project(Vector3dc point) {
    Vector3d seen = seen(point);
    double pixel = pixelSize(-seen.z);
    return new Vector2d(width / 2 + seen.x / pixel, height / 2 - seen.y / pixel);
  }

  /** Where the camera looks, a unit long. */
  public Vector3d forward() {
    return new Vector3d(0, 0, -1).rotate(camera.orientation());
  }

  /** The direction of the ray that meets a point before the camera. */
  public Vector3d towards(Vector3dc point) {
    Vector2d seen = project(point);
    return new Vector3d(ray(seen.x, seen.y).direction());
  }

  /** Whether a point lies beyond the near plane, so that it can be projected. */
  public boolean faces(Vector3dc point) {
    return depth(point) > camera.lens().near();
  }

  /** Whether a point lies within the picture. */
  public boolean shows(Vector3dc point) {
    Vector2d pixel = project(point);
    return faces(point) && pixel.x >= 0 && pixel.x <= width && pixel.y >= 0 && pixel.y <= height;
  }

  /** How far before the camera a point lies, along its axis. */
  public double depth(Vector3dc point) {
    return -seen(point).z;
  }

  /** The length in the world that a pixel covers at this depth. */
  public double pixelSize(double depth) {
    double halfHeight =
        switch (camera.lens()) {
          case Lens.Perspective lens -> depth * Math.tan(lens.fieldOfView() / 2);
          case Lens.Orthographic lens -> lens.halfHeight();
        };
    return 2 * halfHeight / height;
  }

  private Vector3d seen(Vector3dc point) {
    return camera.orientation().transformInverse(point.sub(camera.eye(), new Vector3d()));
  }
}
