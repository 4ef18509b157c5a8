package dev.diorama.editor.feature.walk;

import dev.diorama.assets.model.Lens;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.rooms.MeasuredKit;
import dev.diorama.editor.feature.rooms.RoomsRecipe;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.SurfacePicker;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * A kinematic character controller made of rays: it slides along walls, steps up stairs, and falls.
 * All its sizes go by its eye height.
 */
public final class Walker {
  static final double USUAL_EYE_HEIGHT = 1.65;

  private static final double RADIUS = 0.16;
  private static final double STEP = 0.36;

  /** In eye heights a second, and a second squared. */
  private static final double SPEED = 1.6;

  private static final double GRAVITY = 6;
  private static final double JUMP = 2.6;
  private static final double FASTEST_FALL = 30;

  /** The cosine of the steepest slope that can be walked on. A steeper face is a wall. */
  private static final double STEEPEST = Math.cos(Math.toRadians(55));

  /** How quickly the eye follows the feet up a step, by the second. */
  private static final double SMOOTHING = 14;

  private static final double TICK = 1 / 60.0;
  private static final Vector3dc UP = Axis.Y.direction();
  private static final Vector3dc DOWN = new Vector3d(0, -1, 0);

  private final double eyeHeight;
  private final Vector3d feet;

  /** Below the scene there is a level to stand on, so nobody falls for ever. */
  private final double floorHeight;

  private Obstacles obstacles;
  private double eye;
  private double verticalSpeed;
  private boolean isGrounded;
  private double heading;
  private double pitch;

  public Walker(SceneIndex index, Vector3dc at, double heading, double eyeHeight) {
    this.heading = heading;
    this.eyeHeight = eyeHeight;
    obstacles = new Obstacles(index);
    feet = new Vector3d(at);
    eye = feet.y + eyeHeight;
    floorHeight = Math.min(Math.min(index.bounds().minY(), 0), feet.y);
  }

  /**
   * A walker on a surface, facing the way that the camera does. On the roof of a set of rooms it
   * starts inside them, and it shrinks to suit a kit with low walls.
   */
  public static Walker at(
      EditSession session, SurfacePicker.SurfacePoint surface, Vector3dc looking) {
    Document document = session.document();
    int maker = surface.node() < 0 ? -1 : Recipes.maker(document, surface.node());
    RoomsRecipe rooms = maker < 0 ? null : RoomsRecipe.COMPONENT.get(document, maker);
    double height = USUAL_EYE_HEIGHT;
    Vector3d feet = new Vector3d(surface.point());
    if (rooms != null) {
      MeasuredKit kit = new MeasuredKit(rooms, session.world(), session.context());
      height = Math.min(height, 0.55 * kit.wallHeight);
      Matrix4x3d place = session.world().matrix(maker, new Matrix4x3d());
      rooms
          .cellUnderRoof(
              place.invert(new Matrix4x3d()).transformPosition(feet, new Vector3d()), kit)
          .ifPresent(cell -> place.transformPosition(kit.point(cell), feet));
    }
    feet.fma(surface.normal().y() < STEEPEST ? 2 * RADIUS * height : 0, surface.normal());
    return new Walker(session.index(), feet, Math.atan2(-looking.x(), -looking.z()), height);
  }

  Vector3dc feet() {
    return feet;
  }

  public Camera camera() {
    return new Camera(
        new Vector3d(feet.x, eye, feet.z),
        new Quaterniond().rotationYXZ(heading, pitch, 0),
        new Lens.Perspective(
            (float) Math.toRadians(62), (float) (RADIUS * eyeHeight / 6), Float.POSITIVE_INFINITY),
        0);
  }

  /** In radians. */
  public void turn(double right, double down) {
    heading -= right;
    pitch = Math.clamp(pitch - down, -1.5, 1.5);
  }

  public void jump() {
    if (isGrounded) {
      verticalSpeed = JUMP * eyeHeight;
      isGrounded = false;
    }
  }

  /** Whether nothing would change without a key. */
  public boolean isAtRest() {
    return isGrounded && eye == feet.y + eyeHeight;
  }

  /** {@code input} has X to the right and Z to the back, and is a unit long for a walk. */
  public void advance(SceneIndex index, Vector3dc input, double seconds) {
    obstacles = index.world().equals(obstacles.world()) ? obstacles : new Obstacles(index);
    int ticks = Math.clamp(Math.round(seconds / TICK), 1, 15);
    double tick = Math.min(seconds / ticks, 2 * TICK);
    for (int done = 0; done < ticks; done++) {
      slide(new Vector3d(input.x(), 0, input.z()).rotateY(heading).mul(SPEED * eyeHeight * tick));
      fall(tick);
      double lag = (eye - feet.y - eyeHeight) * (isGrounded ? Math.exp(-SMOOTHING * tick) : 0);
      eye = feet.y + eyeHeight + (Math.abs(lag) < 1e-3 * eyeHeight ? 0 : lag);
    }
  }

  /**
   * Collide and slide: removes the part of a move that leads into a wall, and stops in a corner.
   */
  private void slide(Vector3d move) {
    for (int attempt = 0; attempt < 3 && move.length() > 1e-9; attempt++) {
      Vector3d wall = wallAhead(move);
      if (wall == null) {
        feet.add(move);
        return;
      }
      move.fma(-move.dot(wall), wall);
    }
  }

  /**
   * The horizontal normal of a wall that this move would come too close to, found by a fan of rays.
   * What is lower than a step is no wall.
   */
  private @Nullable Vector3d wallAhead(Vector3dc move) {
    for (double height : new double[] {STEP * 1.05, 0.7, 1.05}) {
      for (double angle : new double[] {0, -0.7, 0.7, -1.35, 1.35}) {
        Vector3d direction = move.normalize(new Vector3d()).rotateY(angle);
        Vector3d wall =
            obstacles
                .cast(
                    new Vector3d(feet).add(0, height * eyeHeight, 0),
                    direction,
                    RADIUS * eyeHeight + move.dot(direction))
                .filter(contact -> Math.abs(contact.normal().y()) < STEEPEST)
                .map(contact ->
                    new Vector3d(contact.normal().x(), 0, contact.normal().z()).normalize())
                .orElse(null);
        if (wall != null && wall.dot(move) < -1e-6 * move.length()) {
          return wall;
        }
      }
    }
    return null;
  }

  private void fall(double seconds) {
    double step = STEP * eyeHeight;
    verticalSpeed =
        Math.max(verticalSpeed - GRAVITY * eyeHeight * seconds, -FASTEST_FALL * eyeHeight);
    Vector3d knees = new Vector3d(feet).add(0, step, 0);
    if (verticalSpeed > 0
        && obstacles
            .cast(knees, UP, 1.1 * eyeHeight - step + verticalSpeed * seconds)
            .isPresent()) {
      verticalSpeed = 0;
    }
    // One who walks keeps to the ground, also down a step.
    double drop = isGrounded ? step : -verticalSpeed * seconds;
    double ground =
        obstacles
            .cast(knees, DOWN, step + Math.max(drop, 0))
            .map(contact -> knees.y - contact.distance())
            .orElse(floorHeight);
    isGrounded = verticalSpeed <= 0 && ground >= feet.y - drop;
    feet.y = isGrounded ? ground : feet.y + verticalSpeed * seconds;
    verticalSpeed = isGrounded ? 0 : verticalSpeed;
  }
}
