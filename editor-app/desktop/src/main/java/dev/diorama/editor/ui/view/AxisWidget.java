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
  private static final double AXIS_LENGTH = 26;

  private record End(Vector3dc side, Node handle, Line line) {}

  private final Pane pane = Controls.styled(new Pane(), "axis-widget");
  private final List<End> ends = new ArrayList<>();
  private Gesture orbiting = Gesture.NONE;

  AxisWidget(CameraController cameraController, Function<Point2D, Pointer> pointer) {
    for (Axis axis : Axis.values()) {
      add(axis, true, cameraController);
      add(axis, false, cameraController);
    }
    pane.setId("axes");
    pane.setPickOnBounds(false);
    pane.setMinSize(2 * MIDDLE, 2 * MIDDLE);
    pane.setMaxSize(2 * MIDDLE, 2 * MIDDLE);
    Function<MouseEvent, Pointer> at =
        event -> pointer.apply(new Point2D(event.getX(), event.getY()));
    pane.setOnDragDetected(event -> orbiting = cameraController.drag(at.apply(event)));
    pane.setOnMouseDragged(event -> orbiting.move(at.apply(event)));
    pane.setOnMouseReleased(_ -> orbiting = Gesture.NONE);
    pane.addEventHandler(MouseEvent.ANY, MouseEvent::consume);
  }

  private void add(Axis axis, boolean positive, CameraController cameraController) {
    Vector3d side = axis.direction().mul(positive ? 1 : -1);
    String colour = "colour-" + axis.name().toLowerCase(Locale.ROOT);
    Label handle =
        Controls.label(
            positive ? axis.name() : "", "handle", colour, positive ? "positive" : "negative");
    handle.setAccessibleRole(AccessibleRole.BUTTON);
    handle.setAccessibleText("View from " + (positive ? "+" : "-") + axis);
    handle.relocate(MIDDLE - 8, MIDDLE - 8);
    handle.setOnMouseClicked(event -> {
      if (event.isStillSincePress()) {
        cameraController.viewFrom(side);
      }
    });
    Line line = Controls.styled(new Line(MIDDLE, MIDDLE, MIDDLE, MIDDLE), "axis", colour);
    line.setVisible(positive);
    pane.getChildren().addAll(line, handle);
    ends.add(new End(side, handle, line));
  }

  Node node() {
    return pane;
  }

  void show(Camera camera) {
    for (End end : ends) {
      Vector3d seen = camera.orientation().transformInverse(end.side(), new Vector3d());
      end.handle().setTranslateX(AXIS_LENGTH * seen.x);
      end.handle().setTranslateY(-AXIS_LENGTH * seen.y);
      end.handle().setViewOrder(-seen.z);
      end.line().setEndX(MIDDLE + AXIS_LENGTH * seen.x);
      end.line().setEndY(MIDDLE - AXIS_LENGTH * seen.y);
      end.line().setViewOrder(2);
    }
  }
}
