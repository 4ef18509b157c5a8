package dev.diorama.editor.ui;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.builtin.SampleImage;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.Toolbox;
import dev.diorama.editor.feature.hierarchy.Delete;
import dev.diorama.editor.feature.hierarchy.Duplicate;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.transform.Move;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.ToolController;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.view.ToolBinding;
import dev.diorama.editor.ui.view.ViewPanel;
import dev.diorama.editor.viewport.RenderedFrame;
import dev.diorama.editor.workspace.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Point2D;
import javafx.scene.Parent;
import org.joml.Vector3d;

/**
 * The work that the window's ahead-of-time cache is trained on: common edits and tools in the
 * sample, and then a large project. The JVM compiles what was hot here before a user first needs
 * it. It runs beside the JavaFX thread.
 */
final class TrainingSession implements Runnable {
  private static final int EDITS = 60;
  private static final int POINTER_MOVES = 100;
  private static final List<Toolbox.ToolId> TOOLS =
      List.of(
          Toolbox.ToolId.SELECT,
          Toolbox.ToolId.STAMP,
          Toolbox.ToolId.TILES,
          Toolbox.ToolId.SCATTER_BRUSH,
          Toolbox.ToolId.PATH,
          Toolbox.ToolId.PATTERN);

  private final EditorWindow window;
  private final Path folder;
  private final Editor editor;
  private final Workspace workspace;
  private final ViewPanel view;

  /** The folder has a large {@code scene.gltf}. */
  TrainingSession(EditorWindow window, Path folder) {
    this.folder = folder;
    this.window = window;
    editor = window.context().editor();
    workspace = editor.workspace();
    view = window.view();
  }

  @Override
  public void run() {
    awaitPicture();
    act(() ->
        editor.chosenModels().set(List.of(editor.document().library().models().getFirst().root())));
    TOOLS.forEach(this::drag);

    act(() -> editor.history().goTo(0));

    Path project = folder.resolve("scene.diorama");
    show(() -> workspace.opening().open(List.of(folder.resolve("scene.gltf"))));
    show(() -> workspace.saver().saveTo(project, () -> {}));
    show(() -> workspace.opening().open(List.of(project)));
    List<Path> pictures = Stream.of(SampleImage.values()).map(this::write).toList();
    show(() -> window.drop(pictures, Point2D.ZERO));
    for (int node = 1; node <= EDITS; node++) {
      edit(Selection.of(node));
    }
    edit(ask(() -> Selection.all(editor.document())));
    awaitPicture();
  }

  private Path write(SampleImage image) {
    Path file = folder.resolve(image.title() + ".png");
    AtomicFile.write(file, image.png()::writeTo);
    return file;
  }

  private void drag(Toolbox.ToolId tool) {
    ToolBinding tools = view.toolBinding();
    ToolController controller = tools.toolbox().controller();
    act(() -> tools.change(() -> tools.toolbox().activate(tool)));
    act(() -> controller.press(onSpiral(0)));
    IntStream.range(1, POINTER_MOVES)
        .forEach(step -> act(() -> tools.change(() -> controller.move(onSpiral(step)))));
    act(controller::finish);
  }

  private Pointer onSpiral(int step) {
    Projection seen = view.projection();
    return new Pointer(
        seen,
        seen.width() / 2 + step * Math.cos(step / 5.0),
        seen.height() / 2 + step * Math.sin(step / 5.0),
        false,
        false);
  }

  private void edit(Selection nodes) {
    act(() -> editor.select(nodes));
    act(() -> editor.apply(new Move(editor.targets(), new Vector3d(0, 1, 0), false)));
    act(() -> editor.apply(LookFields.ALL.texture().set(editor.targets(), -1)));
    act(() -> editor.apply(new Duplicate(editor.targets())));
    act(() -> editor.apply(new Delete(editor.targets())));
    act(() -> editor.history().goTo(0));
  }

  private void show(Runnable action) {
    act(action);
    awaitPicture();
  }

  private void awaitPicture() {
    while (!ask(this::isShown)) {
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
  }

  private boolean isShown() {
    RenderedFrame shown = view.picture().get();
    return workspace.jobs().running().isEmpty()
        && shown != null
        && shown.showsAllOf(editor.document());
  }

  /** It lays the panels out too, as the next pulse would. */
  private void act(Runnable action) {
    CompletableFuture.runAsync(
            () -> {
              action.run();
              Parent root = view.node().getScene().getRoot();
              root.applyCss();
              root.layout();
            },
            Platform::runLater)
        .join();
  }

  private static <T> T ask(Supplier<T> question) {
    return CompletableFuture.supplyAsync(question, Platform::runLater).join();
  }
}
