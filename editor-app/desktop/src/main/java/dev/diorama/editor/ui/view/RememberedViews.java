package dev.diorama.editor.ui.view;

import dev.diorama.editor.project.Settings;
import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.workspace.OpenProject;
import java.nio.file.Path;
import java.util.Optional;

/** Keeps the view that each project was left in, among the user's own files. */
final class RememberedViews {
  private static final String VIEW = "view";

  private final OpenProject project;
  private final CameraController cameraController;
  private Optional<Path> shown = Optional.empty();

  RememberedViews(OpenProject project, CameraController cameraController) {
    this.project = project;
    this.cameraController = cameraController;
  }

  /** Call it when another project has been opened. Says whether that had a view. */
  boolean opened() {
    keep();
    shown = project.location().project();
    return shown.filter(file -> cameraController.restore(store(file).get(VIEW))).isPresent();
  }

  void saved() {
    shown = project.location().project();
    keep();
  }

  void keep() {
    shown.ifPresent(
        file -> project.remember(_ -> store(file).set(VIEW, cameraController.describe())));
  }

  private Settings store(Path file) {
    return Settings.about(file, project.user().data().resolve("views"));
  }
}
