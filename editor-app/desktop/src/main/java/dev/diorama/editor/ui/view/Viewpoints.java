package dev.diorama.editor.ui.view;

import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Lens;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.feature.lighting.AddCamera;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.kordamp.ikonli.feather.Feather;

/** The commands that choose where the viewport looks from, and the name of that. */
public record Viewpoints(
    WindowContext context, CameraController cameraController, Supplier<Float> aspect) {
  public List<Action> sides() {
    return List.of(
        side("Top view", Axis.Y, "7"),
        side("Front view", Axis.Z, "1"),
        side("Side view", Axis.X, "3"),
        onDigit(Action.of("Opposite view", cameraController::viewOpposite), "9"),
        onDigit(
            Action.of("Perspective or orthographic", cameraController::togglePerspective), "5"));
  }

  public List<Action> cameras() {
    return List.of(
        onDigit(Action.of("Look through the camera", this::lookThrough), "0"),
        steering(),
        Action.of("Add a camera from the view", this::addCamera)
            .withKeys("Shortcut+Alt+0", "Shortcut+Alt+Numpad 0"));
  }

  public Action frameSelection() {
    return Action.of(
            "Frame selection",
            () -> cameraController.frame(context.editor().session().focus(), aspect.get()))
        .withIcon(Feather.CROSSHAIR)
        .withKeys("F");
  }

  public Action frameEverything() {
    return Action.of(
            "Frame everything",
            () -> cameraController.frame(context.editor().session().index().bounds(), aspect.get()))
        .withIcon(Feather.MAXIMIZE)
        .withKeys("Home");
  }

  private Action steering() {
    BooleanProperty on = new SimpleBooleanProperty();
    on.subscribe(cameraController::setSteering);
    return Action.toggle("Steer the camera", on).withKeys("Shortcut+0");
  }

  /** The width over the height of what the camera that is looked through would show. */
  OptionalDouble cameraAspect() {
    Document document = context.editor().document();
    return cameraController.lookedThrough().stream()
        .mapToDouble(node -> {
          int id = document.nodes().link(node, "camera");
          return document.model().camera(id) instanceof Lens.Orthographic lens
              ? lens.halfWidth() / lens.halfHeight()
              : document
                  .model()
                  .field(Kind.CAMERA, id)
                  .get("perspective")
                  .get("aspectRatio")
                  .number(16 / 9f);
        })
        .findFirst();
  }

  String title() {
    if (cameraController.isWalking()) {
      return "Walking";
    }
    OptionalInt camera = cameraController.lookedThrough();
    return camera.isPresent()
        ? "Through " + NodeNames.of(context.editor().document(), camera.getAsInt())
        : cameraController.title();
  }

  private Action side(String title, Axis axis, String digit) {
    return onDigit(Action.of(title, () -> cameraController.viewFrom(axis.direction())), digit);
  }

  private static Action onDigit(Action action, String digit) {
    return action.withKeys(digit, "Numpad " + digit);
  }

  private void lookThrough() {
    if (!cameraController.toggleCamera()) {
      context.notices().tell("The scene has no camera. Add one from the View menu.");
    }
  }

  private void addCamera() {
    Camera view = cameraController.camera();
    Lens lens =
        view.lens() instanceof Lens.Orthographic(_, float half, float near, float far)
            ? new Lens.Orthographic(half * aspect.get(), half, near, far)
            : view.lens();
    context
        .editor()
        .apply(AddCamera.of(new Camera(view.eye(), view.orientation(), lens, view.distance())));
  }
}
