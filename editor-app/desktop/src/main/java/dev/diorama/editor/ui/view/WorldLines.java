package dev.diorama.editor.ui.view;

import dev.diorama.editor.feature.gameplay.WireEdge;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.ui.common.Controls;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;
import org.joml.Matrix4x3dc;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Lines of the world, drawn over the picture in one colour, which the stylesheet gives. */
final class WorldLines {
  private final Path path = new Path();
  private final List<PathElement> next = new ArrayList<>();

  WorldLines(String... styles) {
    Controls.styled(Controls.styled(path, "world-lines"), styles);
    path.setMouseTransparent(true);
  }

  Node node() {
    return path;
  }

  /** A line that passes the camera is drawn as far as it lies before it. */
  void add(Vector3dc from, Vector3dc to, Projection view) {
    double near = 1.01 * view.camera().lens().near();
    double start = view.depth(from) - near;
    double end = view.depth(to) - near;
    if (start > 0 || end > 0) {
      Vector3dc cut = from.lerp(to, start / (start - end), new Vector3d());
      Vector2d a = view.project(start > 0 ? from : cut);
      Vector2d b = view.project(end > 0 ? to : cut);
      if (a.isFinite() && b.isFinite()) {
        next.add(new MoveTo(a.x, a.y));
        next.add(new LineTo(b.x, b.y));
      }
    }
  }

  void add(WireEdge wire, Matrix4x3dc place, Projection view) {
    add(
        place.transformPosition(wire.from(), new Vector3d()),
        place.transformPosition(wire.to(), new Vector3d()),
        view);
  }

  /** Shows those that were added since the last time, in place of the others. */
  void show() {
    if (!next.isEmpty() || !path.getElements().isEmpty()) {
      path.getElements().setAll(next);
      next.clear();
    }
  }
}
