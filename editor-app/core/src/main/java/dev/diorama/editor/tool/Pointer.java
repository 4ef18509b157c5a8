package dev.diorama.editor.tool;

import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.Ray;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.joml.Vector3dc;

/** Where the pointer is in the picture that the user sees, and which keys are held. */
public record Pointer(Projection view, double x, double y, boolean shift, boolean control) {
  /** A press that moves no further than this many pixels is a click. */
  private static final double CLICK_DISTANCE = 4;

  private static final int MAX_PATH_STEPS = 256;

  public static Pointer atCentre(Projection view) {
    return new Pointer(view, view.width() / 2, view.height() / 2, false, false);
  }

  /** Whether either key is held. */
  boolean extending() {
    return shift || control;
  }

  public Ray ray() {
    return view.ray(x, y);
  }

  public Vector2d position() {
    return new Vector2d(x, y);
  }

  public boolean isNear(Pointer other) {
    return position().distance(other.position()) <= CLICK_DISTANCE;
  }

  /** In pixels, to a point of the world; infinite if that lies behind the camera. */
  public double distanceTo(Vector3dc point) {
    return view.faces(point) ? view.project(point).distance(x, y) : Double.POSITIVE_INFINITY;
  }

  /** Positions between the last one and this, so that a quick stroke leaves no gap. */
  public List<Pointer> pathFrom(Pointer last) {
    int steps =
        Math.clamp(
            (long) (position().distance(last.position()) / CLICK_DISTANCE), 1, MAX_PATH_STEPS);
    return IntStream.rangeClosed(1, steps)
        .mapToObj(step -> last.position().lerp(position(), step / (double) steps))
        .map(at -> new Pointer(view, at.x, at.y, shift, control))
        .toList();
  }
}
