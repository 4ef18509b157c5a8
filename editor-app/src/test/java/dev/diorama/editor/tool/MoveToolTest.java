package dev.diorama.editor.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.ModelEditor;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.Import;
import dev.diorama.editor.edit.ModelFile;
import dev.diorama.editor.edit.Place;
import dev.diorama.editor.spatial.Camera;
import java.util.List;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class MoveToolTest {
  private final Tabletop table = new Tabletop();
  private final Workbench bench = table.bench;

  @Test
  void clicksSelectExtendAndClear() {
    int left = table.cube(-2, 0, 2);
    int right = table.cube(2, 0, -2);

    table.click(table.at(-2.3f, 1, 2.3f));
    assertThat(bench.selection()).isEqualTo(Selection.of(left));
    table.click(table.at(table.at(2.3f, 1, -2.3f).position(), true));
    assertThat(bench.selection()).isEqualTo(Selection.of(left).with(right));
    table.click(table.at(table.at(-2.3f, 1, 2.3f).position(), true));
    assertThat(bench.selection()).isEqualTo(Selection.of(right));
    table.click(table.at(new Vector2f(5, 5), false));
    assertThat(bench.selection().isEmpty()).isTrue();
  }

  @Test
  void aClickTakesAPlacedModelWholeAndTheNextGoesIntoIt() {
    ModelEditor raised = BasicShape.CUBE.model().edit();
    raised.nodes().setTranslation(0, new Vector3f(2, 0, -2));
    bench
        .history()
        .apply(new Import(List.of(new ModelFile("shed", "", raised.build())), List.of()));
    bench.history().apply(new Place(5, new Vector3f()));
    int whole = bench.selection().active();
    bench.history().select(Selection.EMPTY);

    table.click(table.at(2, 1, -2));
    assertThat(bench.selection().active()).isEqualTo(whole);
    assertThat(bench.dressed().contains(whole + 1)).isTrue();
    table.click(table.at(2, 1, -2));
    assertThat(bench.document().nodes().parent(bench.selection().active())).isEqualTo(whole);
  }

  @Test
  void aDragOffTheGizmoOrbitsAndSelectsNothing() {
    int cube = table.cube(0, 0, 0);
    Camera before = table.navigator.camera();

    table
        .tool
        .press(table.at(new Vector2f(50, 50), false))
        .release(table.at(new Vector2f(150, 50), false));

    assertThat(table.navigator.camera()).isNotEqualTo(before);
    assertThat(bench.selection()).isEqualTo(Selection.of(cube));
  }

  @Test
  void anArrowMovesTheSelectionAlongItsAxisAsOneStep() {
    int other = table.cube(0, 0, -3);
    int cube = table.cube(0, 0, 0);
    bench.history().select(Selection.of(other).with(cube));
    Document before = bench.document();
    float grip = 50 * table.view().pixelSize(table.view().depth(new Vector3f()));

    Gesture drag = table.tool.press(table.at(grip, 0, 0));
    drag.move(table.at(grip + 1, 1, 0));
    drag.release(table.at(grip + 2, 0, 0));

    table.assertAt(cube, 2, 0, 0);
    table.assertAt(other, 2, 0, -3);
    assertThat(Workbench.origin(bench.world(), cube).y).isZero();
    bench.history().undo();
    assertThat(bench.document()).isSameAs(before);
  }

  @Test
  void aPaneMovesInItsPlaneAndCancellingPutsAllBack() {
    int cube = table.cube(0, 0, 0);
    Document before = bench.document();
    float grip = 32 * table.view().pixelSize(table.view().depth(new Vector3f()));

    Gesture drag = table.tool.press(table.at(grip, 0, grip));
    drag.move(table.at(grip - 1, 0, grip + 2));
    table.assertAt(cube, -1, 0, 2);
    drag.cancel();

    assertThat(bench.document()).isSameAs(before);
    assertThat(bench.history().undoLabel()).contains("Place");
  }

  @Test
  void theGizmoKeepsItsSizeOnScreenAndLightsUpUnderThePointer() {
    table.cube(0, 0, 0);
    Vector2fc tip = tipOfY();
    table.navigator.frame(new Bounds(-500, 0, -500, 500, 0, 500), 1);

    assertThat(tipOfY().distance(tip)).isLessThan(1);
    assertThat(marks(tip)).filteredOn(Mark::hot).extracting(Mark::ink).containsOnly(Mark.Ink.Y);
  }

  @Test
  void aSelectionBehindTheCameraHasNoGizmo() {
    table.cube(100, 80, 100);

    assertThat(marks(null)).isEmpty();
  }

  private Vector2fc tipOfY() {
    return marks(null).stream()
        .filter(mark -> mark.ink() == Mark.Ink.Y && mark.form() == Mark.Form.SOLID)
        .findFirst()
        .orElseThrow()
        .points()
        .getFirst();
  }

  private List<Mark> marks(Vector2fc hover) {
    return table.tool.marks(bench.world(), bench.selection(), table.view(), hover);
  }
}
