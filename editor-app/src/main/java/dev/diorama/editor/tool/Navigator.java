package dev.diorama.editor.tool;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.Hit;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.Ray;
import java.util.function.Function;
import org.joml.Vector2f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Moves the editor's camera: orbit, pan, zoom, fly and frame. None of that is an undo step. */
public final class Navigator {
  private static final float ORBIT_PER_PIXEL = 0.007f;
  private static final float LOOK_PER_PIXEL = 0.0035f;
  private static final float ZOOM_PER_NOTCH = 0.85f;

  /** In distances to the pivot a second, so that flying suits a teacup and a city alike. */
  private static final float FLYING_SPEED = 0.6f;

  private final Workbench bench;
  private final Runnable onChange;
  private Orbit orbit = Orbit.framing(Bounds.EMPTY, Camera.THREE_QUARTERS, 1);

  public Navigator(Workbench bench, Runnable onChange) {
    this.bench = bench;
    this.onChange = onChange;
  }

  public Camera camera() {
    return orbit.camera();
  }

  /** Shows a box from the side that {@code diorama render} shows. */
  public void reset(Bounds box, float aspect) {
    set(Orbit.framing(box, Camera.THREE_QUARTERS, aspect));
  }

  /** Fills the picture with a box, without turning. */
  public void frame(Bounds box, float aspect) {
    set(Orbit.framing(box, orbit.back(), aspect));
  }

  /** Orbits; or, with the key that extends, pans so that what was grabbed follows the pointer. */
  public Gesture drag(Pointer start) {
    if (!start.extending()) {
      return following(
          start, step -> orbit.turned(step.x * ORBIT_PER_PIXEL, step.y * ORBIT_PER_PIXEL));
    }
    float pixel = start.view().pixelSize(start.view().depth(under(start)));
    return following(
        start,
        step ->
            orbit.moved(new Vector3f(-step.x, step.y, 0).mul(pixel).rotate(orbit.orientation())));
  }

  /** Turns the camera where it stands. */
  public Gesture look(Pointer start) {
    return following(
        start, step -> orbit.looking(step.x * LOOK_PER_PIXEL, step.y * LOOK_PER_PIXEL));
  }

  private Gesture following(Pointer start, Function<Vector2f, Orbit> step) {
    Vector2f last = start.position();
    return pointer -> {
      if (!pointer.position().equals(last)) {
        set(step.apply(pointer.position().sub(last)));
        last.set(pointer.position());
      }
    };
  }

  /** Goes toward what is under the pointer, or for negative notches away from it. */
  public void zoom(Pointer pointer, float notches) {
    set(orbit.zoomed(under(pointer), (float) Math.pow(ZOOM_PER_NOTCH, notches)));
  }

  /** Flies for a moment: X is to the camera's right, Z to its back, and Y the world's up. */
  public void fly(Vector3fc heading, float seconds) {
    Vector3f way =
        new Vector3f(heading.x(), 0, heading.z())
            .rotate(orbit.orientation())
            .add(0, heading.y(), 0);
    set(orbit.moved(way.mul(FLYING_SPEED * orbit.distance() * seconds)));
  }

  /** The surface under the pointer; over the void, a point as far away as the pivot. */
  private Vector3fc under(Pointer pointer) {
    // The picture on show may be several steps behind, and steps must build on each other.
    Ray ray =
        new Projection(camera(), pointer.view().width(), pointer.view().height())
            .ray(pointer.x(), pointer.y());
    return bench.index().pick(ray).map(Hit::point).orElseGet(() -> ray.at(orbit.distance()));
  }

  /** Where to put a thing that is dropped on no surface: on the ground, if that is in sight. */
  Vector3f ground(Ray ray) {
    Vector3f ahead = ray.at(orbit.distance());
    return ray.onPlane(new Vector3f(), Axis.Y.direction())
        .filter(point ->
            point.distance(ray.origin())
                < 100 * Math.max(orbit.distance(), Math.abs(ray.origin().y())))
        .orElse(ahead)
        .setComponent(1, 0);
  }

  private void set(Orbit next) {
    if (next.eye().isFinite()) {
      orbit = next;
      onChange.run();
    }
  }
}
