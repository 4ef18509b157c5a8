package dev.diorama.editor.ui.view;

import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.ui.common.Controls;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import javafx.geometry.Point2D;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Line;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The world's axes as the camera sees them. A click on an end looks from there; a drag orbits. */
final class AxisWidget {
  private static final double MIDDLE = 38;
  private static final double ARM = 26;

  private record End(Vector3dc side, Node knob, Line arm) {}

  private final Pane pane = Controls.styled(new Pane(), "axis-widget");
  private final List<End> ends = new ArrayList<>();
  private Gesture orbiting = Gesture.NONE;

  AxisWidget(CameraController navigator, Function<Point2D, Pointer> pointer) {
    for (Axis axis : Axis.values()) {
      add(axis, true, navigator);
      add(axis, false, navigator);
    }
    pane.setId("axes");
    pane.setPickOnBounds(false);
    pane.setMinSize(2 * MIDDLE, 2 * MIDDLE);
    pane.setMaxSize(2 * MIDDLE, 2 * MIDDLE);
    Function<MouseEvent, Pointer> at =
        event -> pointer.apply(new Point2D(event.getX(), event.getY()));
    pane.setOnDragDetected(event -> orbiting = navigator.drag(at.apply(event)));
    pane.setOnMouseDragged(event -> orbiting.move(at.apply(event)));
    pane.setOnMouseReleased(_ -> orbiting = Gesture.NONE);
    pane.addEventHandler(MouseEvent.ANY, MouseEvent::consume);
  }

  private void add(Axis axis, boolean positive, CameraController navigator) {
    Vector3d side = axis.direction().mul(positive ? 1 : -1);
    String ink = "ink-" + axis.name().toLowerCase(Locale.ROOT);
    Label knob =
        Controls.label(
            positive ? axis.name() : "", "knob", ink, positive ? "positive" : "negative");
    knob.setAccessibleRole(AccessibleRole.BUTTON);
    knob.setAccessibleText("View from " + (positive ? "+" : "-") + axis);
    knob.relocate(MIDDLE - 8, MIDDLE - 8);
    knob.setOnMouseClicked(event -> {
      if (event.isStillSincePress()) {
        navigator.viewFrom(side);
      }
    });
    Line arm = Controls.styled(new Line(MIDDLE, MIDDLE, MIDDLE, MIDDLE), "arm", ink);
    arm.setVisible(positive);
    pane.getChildren().addAll(arm, knob);
    ends.add(new End(side, knob, arm));
  }

  Node node() {
    return pane;
  }

  void show(Camera camera) {
    for (End end : ends) {
      Vector3d seen = camera.orientation().transformInverse(end.side(), new Vector3d());
      end.knob().setTranslateX(ARM * seen.x);
      end.knob().setTranslateY(-ARM * seen.y);
      end.knob().setViewOrder(-seen.z);
      end.arm().setEndX(MIDDLE + ARM * seen.x);
      end.arm().setEndY(MIDDLE - ARM * seen.y);
      end.arm().setViewOrder(2);
    }
  }
}
