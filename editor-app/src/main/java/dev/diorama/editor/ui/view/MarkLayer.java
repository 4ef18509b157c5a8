package dev.diorama.editor.ui.view;

import dev.diorama.editor.tool.Mark;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Words;
import java.util.List;
import java.util.stream.DoubleStream;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.shape.Polygon;
import javafx.scene.shape.Polyline;

/** Draws a tool's marks as shapes, which stay sharp at any scale. */
final class MarkLayer {
  private final Group group = new Group();
  private List<Mark> shown = List.of();

  MarkLayer() {
    group.setManaged(false);
    group.setMouseTransparent(true);
  }

  Node node() {
    return group;
  }

  void show(List<Mark> marks) {
    if (!marks.equals(shown)) {
      shown = marks;
      group.getChildren().setAll(marks.stream().map(MarkLayer::shape).toList());
    }
  }

  private static Node shape(Mark mark) {
    double[] points =
        mark.points().stream().flatMapToDouble(p -> DoubleStream.of(p.x(), p.y())).toArray();
    Node shape = mark.form().isLine() ? new Polyline(points) : new Polygon(points);
    Controls.setState(shape, "hot", mark.hot());
    return Controls.styled(
        shape, "tool-mark", Words.slug("form-" + mark.form()), Words.slug("ink-" + mark.ink()));
  }
}
