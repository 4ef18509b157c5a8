package dev.diorama.editor.tool;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.PickResult;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.Ray;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Moves the editor's camera: orbit, pan, zoom, fly and frame. None of that is an undo step. */
public final class CameraController {
  private static final double ORBIT_PER_PIXEL = 0.007;
  private static final double LOOK_PER_PIXEL = 0.0035;
  private static final double ZOOM_PER_NOTCH = 0.85;

  /** In distances to the pivot a second, so that flying suits a teacup and a city alike. */
  private static final double FLYING_SPEED = 0.6;

  private final EditSession session;
  private final Runnable onChange;
  private Orbit orbit = Orbit.framing(Bounds.EMPTY, Camera.THREE_QUARTERS, 1);
  private int through = -1;

  public CameraController(EditSession session, Runnable onChange) {
    this.session = session;
    this.onChange = onChange;
  }

  public Camera camera() {
    return lookedThrough().isPresent()
        ? Camera.of(session.world(), through)
        : orbit.camera(session.recentIndex().bounds());
  }

  /** The camera node whose view is shown, if any. */
  public OptionalInt lookedThrough() {
    return isCamera(through) ? OptionalInt.of(through) : OptionalInt.empty();
  }

  private boolean isCamera(int node) {
    return node >= 0
        && session.world().isPresent(node)
        && session.document().nodes().link(node, "camera") >= 0;
  }

  /**
   * Looks through the selected camera, else the scene's first; or goes back to the view from
   * before. False if there is no camera. Navigating goes on from the camera's view, and leaves it
   * in place.
   */
  public boolean toggleCamera() {
    int selected = session.selection().active();
    if (isCamera(selected) && selected != through) {
      through = selected;
    } else if (isCamera(through)) {
      through = -1;
    } else {
      IntStream.Builder rare = IntStream.builder();
      session.document().nodes().rests().forEachRow(rare);
      through = rare.build().filter(this::isCamera).findFirst().orElse(-1);
      if (through < 0) {
        return false;
      }
    }
    onChange.run();
    return true;
  }

  /** Whether the editor's own view is shown, and without perspective. */
  public boolean isOrthographic() {
    return orbit().orthographic();
  }

  /** What the editor's own view is called, such as "Top". */
  public String title() {
    if (!orbit.orthographic()) {
      return "Perspective";
    }
    return orbit
        .axis()
        .map(axis -> {
          boolean positive = orbit.back().dot(axis.direction()) > 0;
          return switch (axis) {
            case X -> positive ? "Right" : "Left";
            case Y -> positive ? "Top" : "Bottom";
            case Z -> positive ? "Front" : "Back";
          };
        })
        .orElse("Orthographic");
  }

  /** Shows a box from the side that {@code diorama render} shows. */
  public void reset(Bounds box, double aspect) {
    set(Orbit.framing(box, Camera.THREE_QUARTERS, aspect));
  }

  /** Fills the picture with a box, without turning. */
  public void frame(Bounds box, double aspect) {
    set(orbit().framed(box, aspect));
  }

  /** Looks at the pivot from a side, without perspective. */
  public void viewFrom(Vector3dc side) {
    set(orbit.from(side, true));
  }

  public void viewOpposite() {
    set(orbit().from(orbit().back().negate(), orbit().orthographic()));
  }

  public void togglePerspective() {
    set(orbit().withOrthographic(!orbit().orthographic()));
  }

  /** Orbits; or, with Shift or Control, pans so that what was grabbed follows the pointer. */
  public Gesture drag(Pointer start) {
    if (!start.extending()) {
      return following(
          start, step -> orbit().turned(step.x * ORBIT_PER_PIXEL, step.y * ORBIT_PER_PIXEL));
    }
    double pixel = start.view().pixelSize(start.view().depth(under(start)));
    return following(
        start,
        step ->
            orbit()
                .moved(new Vector3d(-step.x, step.y, 0).mul(pixel).rotate(orbit().orientation())));
  }

  /** Turns the camera where it stands. */
  public Gesture look(Pointer start) {
    return following(
        start, step -> orbit().looking(step.x * LOOK_PER_PIXEL, step.y * LOOK_PER_PIXEL));
  }

  private Gesture following(Pointer start, Function<Vector2d, Orbit> step) {
    Vector2d last = start.position();
    return pointer -> {
      if (!pointer.position().equals(last)) {
        set(step.apply(pointer.position().sub(last)));
        last.set(pointer.position());
      }
    };
  }

  /** Goes toward what is under the pointer, or for negative notches away from it. */
  public void zoom(Pointer pointer, double notches) {
    set(orbit().zoomed(under(pointer), Math.pow(ZOOM_PER_NOTCH, notches)));
  }

  /** Flies for a moment: X is to the camera's right, Z to its back, and Y the world's up. */
  public void fly(Vector3dc heading, double seconds) {
    Vector3d way =
        new Vector3d(heading.x(), 0, heading.z())
            .rotate(orbit().orientation())
            .add(0, heading.y(), 0);
    set(orbit().withOrthographic(false).moved(way.mul(FLYING_SPEED * orbit.distance() * seconds)));
  }

  /** The surface under the pointer; where there is none, a point as far away as the pivot. */
  private Vector3dc under(Pointer pointer) {
    // The picture on show may be several steps behind, and steps must build on each other.
    Ray ray =
        new Projection(camera(), pointer.view().width(), pointer.view().height())
            .ray(pointer.x(), pointer.y());
    return session.index().pick(ray).map(PickResult::point).orElseGet(() -> ahead(ray));
  }

  /** Where to put a thing that is dropped on no surface: on the ground, if that is in sight. */
  public Vector3d ground(Ray ray) {
    Vector3d ahead = ahead(ray);
    double reach = 100 * Math.max(orbit.distance(), Math.abs(ray.origin().y()));
    return ray.onPlane(new Vector3d(), Axis.Y.direction())
        .filter(point -> point.distance(ahead) < reach)
        .orElse(ahead)
        .setComponent(1, 0);
  }

  private Vector3d ahead(Ray ray) {
    return ray.at(orbit().pivot().sub(ray.origin(), new Vector3d()).dot(ray.direction()));
  }

  /** The one that navigating goes on from. */
  private Orbit orbit() {
    return lookedThrough().isPresent() ? Orbit.behind(camera(), orbit.distance()) : orbit;
  }

  private void set(Orbit next) {
    if (next.eye().isFinite()) {
      orbit = next;
      through = -1;
      onChange.run();
    }
  }
}
