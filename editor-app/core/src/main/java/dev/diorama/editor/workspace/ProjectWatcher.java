package dev.diorama.editor.workspace;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.project.ProjectLocation;
import dev.diorama.editor.project.SourceWatcher;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reopens the project when another program writes its file, as a checkout does. */
final class ProjectWatcher implements AutoCloseable {
  private final Workspace workspace;
  private final Frontend frontend;
  private @Nullable SourceWatcher watcher;

  ProjectWatcher(Workspace workspace, Frontend frontend) {
    this.workspace = workspace;
    this.frontend = frontend;
  }

  /** Call it when the project has another file. */
  void follow() {
    try {
      if (watcher == null && frontend.isInteractive()) {
        watcher =
            new SourceWatcher(
                _ -> {
                  frontend.owner().execute(this::check);
                  return List.of();
                },
                frontend::warnLater);
      }
      if (watcher != null) {
        watcher.watch(
            workspace.project().location().project().stream().collect(Collectors.toSet()));
      }
    } catch (Refusal e) {
      frontend.messages().warn(e.getMessage());
    }
  }

  /** Waits for saves before and after it reads the file, so that the editor's own do not count. */
  private void check() {
    Jobs jobs = workspace.jobs();
    OpenProject project = workspace.project();
    jobs.afterSaving(() -> {
      ProjectLocation location = project.location();
      jobs.read(
          "Checking " + location.name(),
          _ -> location.hasChanged(),
          hasChanged ->
              jobs.afterSaving(() -> {
                if (hasChanged && project.location().equals(location)) {
                  reopen(location);
                }
              }));
    });
  }

  private void reopen(ProjectLocation location) {
    if (!workspace.project().hasUnsavedEdits()) {
      workspace.opening().revert();
    } else {
      frontend
          .questions()
          .askToReopen(
              FileNames.name(location.project().orElseThrow()),
              workspace.opening()::revert,
              () -> workspace.saver().saveAs(() -> {}));
    }
  }

  @Override
  public void close() {
    if (watcher != null) {
      watcher.close();
    }
  }
}
