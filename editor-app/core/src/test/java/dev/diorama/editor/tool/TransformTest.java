package dev.diorama.editor.tool;

import static dev.diorama.editor.tool.Tabletop.assertNear;
import static dev.diorama.editor.tool.Tabletop.control;
import static dev.diorama.editor.tool.Tabletop.shift;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.Toolbox.ToolId;
import dev.diorama.editor.feature.transform.DropToSurface;
import dev.diorama.editor.spatial.Pivot;
import java.util.Map;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class TransformTest {
  private final Tabletop table = new Tabletop();
  private final EditSession session = table.session;

  private void keys(TransformMode motion, String keys) {
    table.toolbox.beginTransform(motion, false, table.view(), null);
    table.type(keys + "\n");
  }

  @Test
  void anArrowMovesTheSelectionAlongItsAxis() {
    int other = table.cube(0, 0, -3);
    int cube = table.cube(0, 0, 3);
    session.history().select(Selection.of(other).with(cube));
    double grip = table.pixels(50);

    table.assertOneStep(
        ToolId.MOVE, table.at(grip, 0, 0), table.at(grip + 1, 1, 0), table.at(grip + 2, 0, 0));

    table.assertAt(cube, 2, 0, 3);
    table.assertAt(other, 2, 0, -3);
    assertThat(table.origin(cube).y).isZero();
  }

  @Test
  void aPaneMovesInItsPlaneAndWithShiftACopy() {
    int cube = table.cube(0, 0, 0);
    double grip = table.pixels(32);

    table.assertOneStep(
        ToolId.MOVE, shift(table.at(grip, 0, grip)), table.at(grip - 1, 0, grip + 2));

    table.assertAt(cube, 0, 0, 0);
    table.assertAt(session.selection().active(), -1, 0, 2);
    session.history().apply(session.history().repetition().orElseThrow());
    table.assertAt(session.selection().active(), -2, 0, 4);
  }

  @Test
  void aRingTurnsWithThePointerAlsoWhenSeenEdgeOn() {
    int cube = table.cube(0, 0, 0);
    double grip = table.pixels(70) * Math.sqrt(0.5);
    table.assertOneStep(ToolId.ROTATE, table.at(grip, 0, grip), table.at(grip, 0, -grip));
    assertNear(table.axis(cube, Axis.X), 0, 0, -1);

    table.camera.viewFrom(Axis.Z.direction());
    table.set("Angle", 90);
    table.drag(table.at(table.pixels(-40), 0, 0), control(table.at(table.pixels(60), 0, 0)));
    assertNear(table.axis(cube, Axis.X), -1, 0, 0);
  }

  @Test
  void aScaleHandleInLocalAxesStretchesTheNodesOwnAxis() {
    int cube = table.cube(0, 0, 0);
    keys(TransformMode.ROTATE, "y-90");
    table.lookFromAbove(4);
    table.set("Local axes", true);
    double grip = table.pixels(60);

    table.assertOneStep(ToolId.SCALE, table.at(0, 0, grip), control(table.at(0, 0, 2.03 * grip)));

    assertNear(session.document().nodes().scale(cube, new Vector3d()), 2, 1, 1);
  }

  @Test
  void typedAmountsAreExactAndNeedNoPointer() {
    int cube = table.cube(0.3, 0, 0);
    keys(TransformMode.MOVE, "y2.5");
    keys(TransformMode.MOVE, "z-19\b");
    keys(TransformMode.MOVE, ",5");
    assertThat(table.origin(cube)).isEqualTo(new Vector3d(0.3 + 0.5, 2.5, -1));

    keys(TransformMode.ROTATE, "z90");
    assertNear(table.axis(cube, Axis.X), 0, 1, 0);
    keys(TransformMode.SCALE, "2");
    keys(TransformMode.MOVE, "sZ3");
    assertNear(session.document().nodes().scale(cube, new Vector3d()), 6, 6, 2);
  }

  @Test
  void anAxisTypedTwiceIsTheNodesOwn() {
    int cube = table.cube(0, 0, 0);
    keys(TransformMode.ROTATE, "y90");
    keys(TransformMode.MOVE, "xx2");
    table.assertAt(cube, 0, 0, -2);
    keys(TransformMode.MOVE, "zzz1");
    table.assertAt(cube, 1, 0, -2);
  }

  @Test
  void aTransformByNothingIsNoStep() {
    table.cube(1, 2, 3);
    Document before = session.document();
    for (TransformMode motion : TransformMode.values()) {
      keys(motion, "x");
    }
    assertThat(session.document()).isSameAs(before);
  }

  @Test
  void theThreePivotsKeepDifferentPointsInPlace() {
    int left = table.cube(-1, 0, 0);
    int right = table.cube(3, 0, 0);
    Map<Pivot.About, Double> leftEndsAt =
        Map.of(
            Pivot.About.CENTRE, -3.0, Pivot.About.EACH_ORIGIN, -1.0, Pivot.About.ACTIVE_NODE, -5.0);
    leftEndsAt.forEach((about, x) -> {
      session.history().select(Selection.of(left).with(right));
      table.set("Pivot", about);
      keys(TransformMode.SCALE, "2");
      table.assertAt(left, x, 0, 0);
      session.history().undo();
    });
  }

  @Test
  void aGrabFollowsThePointerAndSnapsTheActiveNodeToTheGrid() {
    int cube = table.cube(0.2, 0.3, 0.1);
    table.toolbox.beginTransform(TransformMode.MOVE, false, table.view(), table.at(0, 0.3, 0));
    table.type("Y");
    table.controller.move(table.at(1.4, 0.3, -2));
    table.assertAt(cube, 1.6, 0.3, -1.9);
    table.controller.move(control(table.at(1.4, 0.3, -2)));
    table.assertAt(cube, 2, 0.3, -2);
    assertThat(table.controller.hint()).startsWith("Move XZ:  1.8, -2.1 ");
  }

  @Test
  void vertexSnappingButtsOneModelAgainstAnother() {
    table.cube(2.3, 0, 0.4);
    int cube = table.cube(-2, 0, 0.7);
    table.set("Snap", true);
    table.set("Snap to", TransformOptions.SnapTarget.VERTEX);

    table.toolbox.beginTransform(TransformMode.MOVE, false, table.view(), table.at(-2, 0, 0));
    table.controller.release(table.at(1.85, 1, 0.85));

    table.assertAt(cube, 1.3, 0, 0.4);
  }

  @Test
  void theMarkOfASnappedMoveGoesWhenTheMoveBecomesATurn() {
    table.cube(2, 0, 0);
    table.cube(-2, 0, 0);
    table.set("Snap to", TransformOptions.SnapTarget.VERTEX);
    table.toolbox.beginTransform(TransformMode.MOVE, false, table.view(), table.at(-2, 0, 0));
    table.controller.move(control(table.at(2, 1, 0)));
    assertThat(table.overlay()).anyMatch(OverlayShape::highlighted);
    table.type("r");
    assertThat(table.overlay()).noneMatch(OverlayShape::highlighted);
  }

  @Test
  void droppingStandsEachNodeOnWhatIsBelowItAndCanLeanItWithASlope() {
    table.place(Tabletop.GROUND, 0, 1, 0);
    keys(TransformMode.ROTATE, "z30");
    int over = table.cube(0, 5, 0);
    int beside = table.cube(20, -3, 0);
    session.history().select(Selection.of(over).with(beside));

    session.history().apply(new DropToSurface(Targets.SELECTION, false));
    table.assertAt(over, 0, 1, 0);
    table.assertAt(beside, 20, 0, 0);

    session.history().apply(new DropToSurface(Targets.SELECTION, true));
    session.history().apply(new DropToSurface(Targets.SELECTION, true));
    table.assertAt(over, 0, 1, 0);
    assertNear(table.axis(over, Axis.Y), -0.5, Math.sqrt(0.75), 0);
  }

  @Test
  void theGizmoKeepsItsSizeOnScreenAndLightsUpUnderThePointer() {
    table.cube(0, 0, 0);
    Vector2dc tip = tipOfY();
    table.camera.frame(new Bounds(-500, 0, -500, 500, 0, 500), 1);
    table.controller.move(table.at(tip, false));

    assertThat(tipOfY().distance(tip)).isLessThan(1);
    assertThat(table.overlay())
        .filteredOn(OverlayShape::highlighted)
        .extracting(OverlayShape::colour)
        .containsOnly(OverlayShape.Colour.Y);
  }

  @Test
  void aSelectionBehindTheCameraHasNoGizmo() {
    table.cube(100, 80, 100);
    assertThat(table.overlay()).isEmpty();
  }

  private Vector2dc tipOfY() {
    return table.overlay().stream()
        .filter(mark ->
            mark.colour() == OverlayShape.Colour.Y && mark.style() == OverlayShape.Style.SOLID)
        .findFirst()
        .orElseThrow()
        .points()
        .getFirst();
  }
}
