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

/** Draws a tool's overlay as shapes, which stay sharp at any scale. */
final class OverlayLayer {
  private final Group group = new Group();
  private List<OverlayShape> shown = List.of();

  OverlayLayer() {
    group.setManaged(false);
    group.setMouseTransparent(true);
  }

  Node node() {
    return group;
  }

  void show(List<OverlayShape> shapes) {
    if (!shapes.equals(shown)) {
      shown = shapes;
      group.getChildren().setAll(shapes.stream().map(OverlayLayer::shape).toList());
    }
  }

  private static Node shape(OverlayShape overlay) {
    double[] points =
        overlay.points().stream().flatMapToDouble(p -> DoubleStream.of(p.x(), p.y())).toArray();
    Node shape = overlay.style().isLine() ? new Polyline(points) : new Polygon(points);
    Controls.setPseudoClass(shape, "highlighted", overlay.highlighted());
    return Controls.styled(
        shape,
        "overlay-shape",
        Formatting.slug("style-" + overlay.style()),
        Formatting.slug("colour-" + overlay.colour()));
  }
}
