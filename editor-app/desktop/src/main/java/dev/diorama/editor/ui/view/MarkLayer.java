package dev.diorama.editor.ui.view;

import dev.diorama.editor.tool.OverlayShape;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import java.util.List;
import java.util.stream.DoubleStream;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.shape.Polygon;
import javafx.scene.shape.Polyline;

/** Draws a tool's marks as shapes, which stay sharp at any scale. */
final class MarkLayer {
  private final Group group = new Group();
  private List<OverlayShape> shown = List.of();

  MarkLayer() {
    group.setManaged(false);
    group.setMouseTransparent(true);
  }

  Node node() {
    return group;
  }

  void show(List<OverlayShape> marks) {
    if (!marks.equals(shown)) {
      shown = marks;
      group.getChildren().setAll(marks.stream().map(MarkLayer::shape).toList());
    }
  }

  private static Node shape(OverlayShape mark) {
    double[] points =
        mark.points().stream().flatMapToDouble(p -> DoubleStream.of(p.x(), p.y())).toArray();
    Node shape = mark.form().isLine() ? new Polyline(points) : new Polygon(points);
    Controls.setState(shape, "hot", mark.hot());
    return Controls.styled(
        shape,
        "tool-mark",
        Formatting.slug("form-" + mark.form()),
        Formatting.slug("ink-" + mark.ink()));
  }
}
