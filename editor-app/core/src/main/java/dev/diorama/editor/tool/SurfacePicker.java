package dev.diorama.editor.tool;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.spatial.PickResult;
import dev.diorama.editor.spatial.Ray;
import dev.diorama.editor.spatial.SceneIndex;
import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Finds where things are put: on the surface under the pointer, else on the ground. */
record SurfacePicker(CameraController navigator, TransformOptions guides) {
  private static final Vector3dc UP = Axis.Y.direction();

  /** {@code node} is the instance that the point lies on, or -1 for the ground. */
  record Footing(int node, Vector3dc point, Vector3dc normal) {}

  /** What has been scattered is no ground, or a forest would grow on its own treetops. */
  static Optional<PickResult> pick(SceneIndex index, Ray ray) {
    return index.pick(ray, node -> !isScattered(index.world().document(), node));
  }

  static boolean isScattered(Document document, int node) {
    return document.scatters().isInstance(document.whole(node));
  }

  Footing under(SceneIndex index, Pointer pointer) {
    return pick(index, pointer.ray())
        .map(SurfacePicker::footing)
        .orElseGet(() -> onGround(navigator.ground(pointer.ray())));
  }

  /** The same, snapped if the pointer and the guides say so. */
  Footing snapped(SceneIndex index, Pointer pointer) {
    Footing free = under(index, pointer);
    if (!guides.snaps(pointer)) {
      return free;
    }
    return switch (guides.target()) {
      case SURFACE -> free;
      case VERTEX ->
          index
              .pick(pointer.ray())
              .map(hit -> new Footing(hit.node(), hit.vertex(), hit.normal()))
              .orElse(free);
      case GRID -> {
        // The grid's point may lie beside what was met, or up a slope from it.
        Vector3d crossing = guides.onGrid(free.point()).setComponent(1, free.point().y());
        double rise = crossing.distance(free.point()) + 1e-3;
        Ray fall = new Ray(crossing.add(0, rise, 0, new Vector3d()), UP.negate(new Vector3d()));
        yield pick(index, fall)
            .map(SurfacePicker::footing)
            .orElseGet(() -> onGround(crossing.setComponent(1, 0)));
      }
    };
  }

  private static Footing footing(PickResult hit) {
    return new Footing(hit.node(), hit.point(), hit.normal());
  }

  private static Footing onGround(Vector3dc point) {
    return new Footing(-1, point, UP);
  }
}
