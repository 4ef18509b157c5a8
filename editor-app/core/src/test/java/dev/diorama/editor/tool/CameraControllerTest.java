package dev.diorama.editor.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.model.Lens;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.lighting.AddCamera;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.PickResult;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;

class CameraControllerTest {
  private final Tabletop table = new Tabletop();
  private final CameraController camera = table.camera;

  @Test
  void zoomingApproachesWhatIsUnderThePointerAndKeepsItThere() {
    table.cube(2, 0, -1);
    Vector3d top = new Vector3d(2, 1, -1);
    Pointer pointer = table.at(2, 1, -1);
    double before = table.view().depth(top);

    for (int notch = 0; notch < 20; notch++) {
      camera.zoom(pointer, 1);
    }

    assertThat(table.view().depth(top)).isBetween(0.0, before / 10);
    assertThat(table.view().project(top).distance(pointer.position())).isLessThan(0.5);
  }

  @Test
  void endlessZoomingCanBeTakenBack() {
    table.cube(1000, 0, 1000);
    camera.frame(table.session.focus(), 1);
    for (int notch = 0; notch < 2000; notch++) {
      camera.zoom(Pointer.atCentre(table.view()), 1);
    }
    for (int notch = 0; notch < 90; notch++) {
      camera.zoom(Pointer.atCentre(table.view()), -1);
    }

    assertThat(camera.camera().eye().distance(1000, 0, 1000)).isGreaterThan(10);
  }

  @Test
  void panningKeepsWhatWasGrabbedUnderThePointer() {
    table.cube(2, 0, 2);
    Vector2d from = table.at(2, 1, 2).position();
    Vector2d to = new Vector2d(100, 120);

    camera.drag(table.at(from, true)).release(table.at(to, true));

    assertThat(table.at(2, 1, 2).position().distance(to)).isLessThan(0.5);
  }

  @Test
  void orbitingKeepsTheFramedSelectionInTheMiddleAndNeverTurnsOver() {
    table.cube(30, 0, -20);
    camera.frame(table.session.focus(), 4 / 3.0);

    camera.drag(table.at(new Vector2d(), false)).release(table.at(new Vector2d(300, 5000), false));

    assertThat(table.at(30, 0.5, -20).position().distance(400, 300)).isLessThan(0.5);
    assertThat(new Vector3d(0, 1, 0).rotate(camera.camera().orientation()).y).isPositive();
  }

  @Test
  void lookingTurnsOnTheSpotAndFlyingGoesWhereTheCameraLooks() {
    Vector3dc eye = camera.camera().eye();

    camera.look(table.at(new Vector2d(), false)).release(table.at(new Vector2d(200, -90), false));
    assertThat(camera.camera().eye().distance(eye)).isLessThan(1e-4);
    Vector3dc ahead = Pointer.atCentre(table.view()).ray().direction();
    camera.fly(new Vector3d(0, 0, -1), 1);

    assertThat(camera.camera().eye().sub(eye, new Vector3d()).normalize().distance(ahead))
        .isLessThan(1e-4);
  }

  @Test
  void viewsAlongTheAxesAreOrthographicUntilTheyAreOrbited() {
    int far = table.cube(2, 300, 1);
    table.session.index();
    camera.viewFrom(Axis.Y.direction());

    assertThat(camera.title()).isEqualTo("Top");
    assertThat(table.at(2, 0, 1).position().distance(table.at(2, 300, 1).position()))
        .isLessThan(0.01);
    assertThat(table.at(2, 0, 1).x()).isGreaterThan(400);
    assertThat(table.session.index().pick(table.at(2, 0, 1).ray()).map(PickResult::node))
        .contains(far);

    Pointer corner = table.at(-3, 0, 2);
    camera.zoom(corner, 3);
    assertThat(table.at(-3, 0, 2).position().distance(corner.position())).isLessThan(0.5);
    camera.viewOpposite();
    assertThat(camera.title()).isEqualTo("Bottom");
    camera.drag(corner).release(table.at(new Vector2d(), false));
    assertThat(camera.camera().lens()).isInstanceOf(Lens.Perspective.class);
  }

  @Test
  void aCameraIsLookedThroughAndLeftWhereItIs() {
    assertThat(camera.toggleCamera()).isFalse();
    Camera made = camera.camera();
    table.session.history().apply(AddCamera.of(made));
    Document withCamera = table.session.document();
    table.cube(0, 0, 0);
    camera.viewFrom(Axis.X.direction());

    camera.toggleCamera();
    assertThat(camera.camera().eye().distance(made.eye())).isLessThan(1e-6);
    camera.toggleCamera();
    assertThat(camera.title()).isEqualTo("Right");

    table.session.history().undo();
    camera.toggleCamera();
    camera.fly(new Vector3d(0, 1, 0), 0.01);
    assertThat(camera.lookedThrough()).isEmpty();
    assertThat(camera.camera().eye().distance(made.eye())).isBetween(0.01 - 1e-9, 0.2);
    assertThat(table.session.document()).isSameAs(withCamera);
  }
}
