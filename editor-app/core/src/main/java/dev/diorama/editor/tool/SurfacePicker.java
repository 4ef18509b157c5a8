package dev.diorama.editor.tool;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.spatial.PickResult;
import dev.diorama.editor.spatial.Ray;
import dev.diorama.editor.spatial.SceneIndex;
import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Finds where things are put: on the surface under the pointer, else on the ground. */
public record SurfacePicker(CameraController cameraController, TransformOptions transformOptions) {
  private static final Vector3dc UP = Axis.Y.direction();

  /** {@code node} is the instance that the point lies on, or -1 for the ground. */
  public record SurfacePoint(int node, Vector3dc point, Vector3dc normal) {
    /** Within 15° of upright. */
    public boolean isOnWall() {
      return Math.abs(normal.y()) < 0.26;
    }
  }

  /** What keeps a flat thing off a surface, in metres. */
  public static final double CLEARANCE = 0.002;

  /** The first of the {@link Recipes#surfaces} along a ray. */
  public static Optional<PickResult> pick(SceneIndex index, Ray ray) {
    return index.pick(ray, Recipes.surfaces(index.world().document()));
  }

  /**
   * The node that a recipe takes as its input when this one is clicked: the recipe that generated
   * it, or else the root of its model.
   */
  public static int input(Document document, int node) {
    return Recipes.maker(document, node) >= 0
        ? Recipes.maker(document, node)
        : document.whole(node);
  }

  public SurfacePoint under(SceneIndex index, Pointer pointer) {
    return under(index, pointer, cameraController);
  }

  public static SurfacePoint under(
      SceneIndex index, Pointer pointer, CameraController cameraController) {
    return pick(index, pointer.ray())
        .map(SurfacePicker::surfacePoint)
        .orElseGet(() -> onGround(cameraController.ground(pointer.ray())));
  }

  /** The surface under the pointer, snapped if its keys and the options say so. */
  public SurfacePoint snapped(SceneIndex index, Pointer pointer) {
    SurfacePoint free = under(index, pointer);
    if (!transformOptions.snaps(pointer)) {
      return free;
    }
    return switch (transformOptions.target()) {
      case SURFACE, FACE -> free;
      case VERTEX ->
          index
              .pick(pointer.ray())
              .map(hit -> new SurfacePoint(hit.node(), hit.vertex(), hit.normal()))
              .orElse(free);
      case GRID ->
          nearestOnVertical(
              index,
              transformOptions.onGrid(free.point()).setComponent(1, free.point().y()),
              free.normal().y() < 0.5);
    };
  }

  /**
   * Snapping moves a point sideways, and so off its surface. This finds the surface over or under
   * the snapped point that is nearest in height. Beside a wall it looks only downward.
   */
  private static SurfacePoint nearestOnVertical(
      SceneIndex index, Vector3dc point, boolean besideWall) {
    SurfacePoint best = onGround(new Vector3d(point.x(), 0, point.z()));
    double least = Double.POSITIVE_INFINITY;
    for (double from = besideWall ? point.y() : index.bounds().maxY() + 1; from >= point.y(); ) {
      PickResult hit =
          pick(index, new Ray(new Vector3d(point.x(), from, point.z()), new Vector3d(0, -1, 0)))
              .orElse(null);
      if (hit == null) {
        return Math.abs(point.y()) < least ? onGround(new Vector3d(point.x(), 0, point.z())) : best;
      }
      if (Math.abs(hit.point().y() - point.y()) < least) {
        least = Math.abs(hit.point().y() - point.y());
        best = surfacePoint(hit);
      }
      from = hit.point().y() - 1e-4;
    }
    return best;
  }

  private static SurfacePoint surfacePoint(PickResult hit) {
    return new SurfacePoint(hit.node(), hit.point(), hit.normal());
  }

  private static SurfacePoint onGround(Vector3dc point) {
    return new SurfacePoint(-1, point, UP);
  }
}
