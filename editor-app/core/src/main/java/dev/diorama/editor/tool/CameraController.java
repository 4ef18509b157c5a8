package dev.diorama.editor.tool;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.History;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.EulerAngles;
import dev.diorama.editor.spatial.PickResult;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.Ray;
import dev.diorama.editor.spatial.SteerCamera;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Moves the editor's camera: orbit, pan, zoom, fly and frame. None of that is an undo step. */
public final class CameraController {
  private static final double ORBIT_PER_PIXEL = 0.007;
  private static final double LOOK_PER_PIXEL = 0.0035;
  private static final double ZOOM_PER_NOTCH = 0.85;

  /**
   * Until the user sets a speed, a second of flying covers this share of the distance to the
   * surface ahead, so that it suits a teacup and a city alike.
   */
  private static final double FLYING_SHARE = 0.6;

  private static final double SPEED_PER_NOTCH = 1.25;

  private final EditSession session;
  private final Runnable onChange;
  private Orbit orbit = Orbit.framing(Bounds.EMPTY, Camera.THREE_QUARTERS, 1);
  private int cameraNode = -1;
  private boolean isSteering;
  private History.@Nullable Drag steering;
  private @Nullable Camera walker;

  /** In metres a second. */
  private double speed = 1;

  private boolean isSpeedChosen;

  public CameraController(EditSession session, Runnable onChange) {
    this.session = session;
    this.onChange = onChange;
  }

  public Camera camera() {
    return walker != null
        ? walker
        : lookedThrough().isPresent()
            ? Camera.of(session.world(), cameraNode)
            : orbit.camera(session.recentIndex().bounds());
  }

  /** Shows a walker's view in place of the editor's, which null brings back. */
  public void showWalker(@Nullable Camera view) {
    walker = view;
    onChange.run();
  }

  public boolean isWalking() {
    return walker != null;
  }

  /**
   * Whether navigating moves the scene's camera that is being looked through. If not, it returns to
   * the editor's own view.
   */
  public void setSteering(boolean on) {
    isSteering = on;
  }

  /** The editor's own view as text, for {@link #restore}. */
  public String describe() {
    return DoubleStream.of(
            orbit.pivot().x(),
            orbit.pivot().y(),
            orbit.pivot().z(),
            orbit.heading(),
            orbit.pitch(),
            orbit.distance(),
            orbit.orthographic() ? 1 : 0)
        .mapToObj(Double::toString)
        .collect(Collectors.joining(" "));
  }

  /** Returns to a view that {@link #describe} wrote. False if the text is no view. */
  public boolean restore(String text) {
    boolean isView = text.matches("(-?\\d+\\.\\d+(E-?\\d+)?( |$)){7}");
    if (isView) {
      double[] n = Stream.of(text.split(" ", -1)).mapToDouble(Double::parseDouble).toArray();
      cameraNode = -1;
      set(new Orbit(new Vector3d(n), n[3], n[4], n[5], n[6] > 0));
    }
    return isView;
  }

  /** The camera node whose view is shown, if any. */
  public OptionalInt lookedThrough() {
    return isCamera(cameraNode) ? OptionalInt.of(cameraNode) : OptionalInt.empty();
  }

  private boolean isCamera(int node) {
    return node >= 0
        && session.world().isPresent(node)
        && session.document().nodes().link(node, "camera") >= 0;
  }

  /**
   * Looks through the selected camera, else the scene's first; or goes back to the view from
   * before. False if there is no camera. Navigating goes on from the camera's view, and leaves it
   * in place unless it is steered.
   */
  public boolean toggleCamera() {
    int selected = session.selection().active();
    if (isCamera(selected) && selected != cameraNode) {
      cameraNode = selected;
    } else if (isCamera(cameraNode)) {
      cameraNode = -1;
    } else {
      IntStream.Builder rare = IntStream.builder();
      session.document().nodes().rests().forEachRow(rare);
      cameraNode = rare.build().filter(this::isCamera).findFirst().orElse(-1);
      if (cameraNode < 0) {
        return false;
      }
    }
    onChange.run();
    return true;
  }

  /** Whether the editor's own view is shown, and without perspective. */
  public boolean isOrthographic() {
    return walker == null && orbit().orthographic();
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
    cameraNode = -1;
    walker = null;
    isSpeedChosen = false;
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
      return navigation(
          start, step -> orbit().turned(step.x * ORBIT_PER_PIXEL, step.y * ORBIT_PER_PIXEL));
    }
    double pixel = start.view().pixelSize(start.view().depth(pointUnder(start)));
    return navigation(
        start,
        step ->
            orbit()
                .moved(new Vector3d(-step.x, step.y, 0).mul(pixel).rotate(orbit().orientation())));
  }

  /** Turns the camera where it stands. */
  public Gesture look(Pointer start) {
    if (!isSpeedChosen) {
      speed = FLYING_SHARE * pointUnder(Pointer.atCentre(start.view())).distance(orbit().eye());
    }
    return navigation(
        start, step -> orbit().looking(step.x * LOOK_PER_PIXEL, step.y * LOOK_PER_PIXEL));
  }

  private Gesture navigation(Pointer start, Function<Vector2d, Orbit> step) {
    Vector2d last = start.position();
    steering = isSteered() ? session.history().beginDrag() : null;
    return new Gesture() {
      @Override
      public void move(Pointer pointer) {
        if (!pointer.position().equals(last)) {
          set(step.apply(pointer.position().sub(last)));
          last.set(pointer.position());
        }
      }

      @Override
      public void finish() {
        endSteering(History.Drag::commit);
      }

      @Override
      public void cancel() {
        endSteering(History.Drag::cancel);
      }
    };
  }

  private boolean isSteered() {
    return isSteering && lookedThrough().isPresent();
  }

  private void endSteering(Consumer<History.Drag> end) {
    History.Drag open = steering;
    steering = null;
    if (open != null) {
      end.accept(open);
    }
  }

  /**
   * Makes flying faster, or for negative notches slower, and returns its speed in metres a second.
   */
  public double changeSpeed(double notches) {
    isSpeedChosen = true;
    speed = Math.clamp(speed * Math.pow(SPEED_PER_NOTCH, notches), 0.01, 100_000);
    return speed;
  }

  /** Goes toward what is under the pointer, or for negative notches away from it. */
  public void zoom(Pointer pointer, double notches) {
    set(orbit().zoomed(pointUnder(pointer), Math.pow(ZOOM_PER_NOTCH, notches)));
  }

  /** Flies for a moment: X is to the camera's right, Z to its back, and Y the world's up. */
  public void fly(Vector3dc heading, double seconds) {
    Vector3d way =
        new Vector3d(heading.x(), 0, heading.z())
            .rotate(orbit().orientation())
            .add(0, heading.y(), 0);
    set(orbit().withOrthographic(false).moved(way.mul(speed * seconds)));
  }

  /** The surface under the pointer; where there is none, a point as far away as the pivot. */
  private Vector3dc pointUnder(Pointer pointer) {
    // The pointer's own view may be several frames old, so the ray uses the present camera.
    Ray ray =
        new Projection(camera(), pointer.view().width(), pointer.view().height())
            .ray(pointer.x(), pointer.y());
    return session.index().pick(ray).map(PickResult::point).orElseGet(() -> atPivotDepth(ray));
  }

  /** Where to put a thing that is dropped on no surface: on the ground, if that is in sight. */
  public Vector3d ground(Ray ray) {
    Vector3d ahead = atPivotDepth(ray);
    double reach = 100 * Math.max(orbit.distance(), Math.abs(ray.origin().y()));
    return ray.onPlane(new Vector3d(), Axis.Y.direction())
        .filter(point -> point.distance(ahead) < reach)
        .orElse(ahead)
        .setComponent(1, 0);
  }

  private Vector3d atPivotDepth(Ray ray) {
    return ray.at(orbit().pivot().sub(ray.origin(), new Vector3d()).dot(ray.direction()));
  }

  /** The orbit that the next move starts from: the editor's own, or one at the scene's camera. */
  private Orbit orbit() {
    return lookedThrough().isPresent() ? Orbit.behind(camera(), orbit.distance()) : orbit;
  }

  private void set(Orbit next) {
    if (next.eye().isFinite() && isSteered()) {
      SteerCamera edit =
          new SteerCamera(
              cameraNode, Decimals.round(next.eye()), EulerAngles.of(next.orientation()));
      if (steering != null) {
        steering.update(edit);
      } else {
        session.apply(edit);
      }
    } else if (next.eye().isFinite()) {
      orbit = next;
      cameraNode = -1;
      onChange.run();
    }
  }
}
