package dev.diorama.editor.ui.view;

import dev.diorama.assets.model.Lens;
import dev.diorama.editor.edit.AddCamera;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.kordamp.ikonli.feather.Feather;

/** The commands that choose where the viewport looks from, and the name of that. */
record Viewpoints(WindowContext desk, CameraController navigator, Supplier<Float> aspect) {
  List<Action> actions() {
    return List.of(
        side("Top view", Axis.Y, "7"),
        side("Front view", Axis.Z, "1"),
        side("Side view", Axis.X, "3"),
        onDigit(Action.of("Opposite view", navigator::viewOpposite), "9"),
        onDigit(Action.of("Perspective or orthographic", navigator::togglePerspective), "5"),
        onDigit(Action.of("Look through the camera", this::lookThrough), "0"),
        Action.of("Add a camera from the view", this::addCamera)
            .withKeys("Shortcut+Alt+0", "Shortcut+Alt+Numpad 0"));
  }

  Action frameSelection() {
    return Action.of(
            "Frame selection", () -> navigator.frame(desk.editor().bench().focus(), aspect.get()))
        .withIcon(Feather.CROSSHAIR)
        .withKeys("F");
  }

  Action frameEverything() {
    return Action.of(
            "Frame everything",
            () -> navigator.frame(desk.editor().bench().index().bounds(), aspect.get()))
        .withIcon(Feather.MAXIMIZE)
        .withKeys("Home");
  }

  String title() {
    OptionalInt camera = navigator.lookedThrough();
    return camera.isPresent()
        ? "Through " + Formatting.nodeName(desk.editor().document(), camera.getAsInt())
        : navigator.title();
  }

  private Action side(String title, Axis axis, String digit) {
    return onDigit(Action.of(title, () -> navigator.viewFrom(axis.direction())), digit);
  }

  private static Action onDigit(Action action, String digit) {
    return action.withKeys(digit, "Numpad " + digit);
  }

  private void lookThrough() {
    if (!navigator.toggleCamera()) {
      desk.notices().tell("The scene has no camera. Ctrl+Alt+0 adds one from the view.");
    }
  }

  private void addCamera() {
    Camera view = navigator.camera();
    Lens lens =
        view.lens() instanceof Lens.Orthographic(_, float half, float near, float far)
            ? new Lens.Orthographic(half * aspect.get(), half, near, far)
            : view.lens();
    desk.editor()
        .apply(new AddCamera(new Camera(view.eye(), view.orientation(), lens, view.distance())));
  }
}
