package dev.diorama.editor.ui.view;

import dev.diorama.editor.gameplay.Wire;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.ui.common.Controls;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;
import org.joml.Matrix4x3fc;
import org.joml.Vector2f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Lines of the world, drawn over the picture in one colour, which the stylesheet gives. */
final class Lines {
  private final Path path = new Path();
  private final List<PathElement> next = new ArrayList<>();

  Lines(String... styles) {
    Controls.styled(Controls.styled(path, "world-lines"), styles);
    path.setMouseTransparent(true);
  }

  Node node() {
    return path;
  }

  /** A line that passes the camera is drawn as far as it lies before it. */
  void add(Vector3fc from, Vector3fc to, Projection view) {
    float near = 1.01f * view.camera().lens().near();
    float start = view.depth(from) - near;
    float end = view.depth(to) - near;
    if (start > 0 || end > 0) {
      Vector3fc cut = from.lerp(to, start / (start - end), new Vector3f());
      Vector2f a = view.project(start > 0 ? from : cut);
      Vector2f b = view.project(end > 0 ? to : cut);
      if (a.isFinite() && b.isFinite()) {
        next.add(new MoveTo(a.x, a.y));
        next.add(new LineTo(b.x, b.y));
      }
    }
  }

  void add(Wire wire, Matrix4x3fc place, Projection view) {
    add(
        place.transformPosition(wire.from(), new Vector3f()),
        place.transformPosition(wire.to(), new Vector3f()),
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
