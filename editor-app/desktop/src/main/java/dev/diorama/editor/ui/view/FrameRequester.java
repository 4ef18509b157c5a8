package dev.diorama.editor.ui.view;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.tool.ToolPreview;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.motion.Playback;
import dev.diorama.editor.viewport.Backdrop;
import dev.diorama.editor.viewport.FrameRequest;
import dev.diorama.editor.viewport.Overlays;
import dev.diorama.editor.viewport.RenderSettings;
import dev.diorama.editor.viewport.RenderedFrame;
import dev.diorama.editor.viewport.Viewport;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.layout.Region;
import javafx.stage.Window;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Asks the renderer for a picture whenever what it would show changes, and shows what arrives. */
final class FrameRequester {
  /** Parallel rays all see one spot of the sky, and at the horizon that is glaring. */
  private static final Backdrop DRAWING_BOARD = Backdrop.colour(0x3b3f48);

  /**
   * A selection this large takes a while to edit, and as long to outline as the scene takes to
   * draw.
   */
  private static final int SWEEPING_NODES = 100_000;

  private final Editor editor;
  private final Viewport viewport;
  private final Playback playback;
  private final ViewModes modes;
  private final Region pane;
  private final CameraController navigator;
  private final FrameDisplay frames = new FrameDisplay();
  private final ReadOnlyObjectWrapper<@Nullable RenderedFrame> picture =
      new ReadOnlyObjectWrapper<>();
  private final AdaptiveQuality pace;
  private final PauseTransition quiet = new PauseTransition();
  private Runnable onChange = () -> {};
  private @Nullable FrameRequest asked;
  private boolean asking;
  private Optional<ToolPreview.Scene> ghost = Optional.empty();
  private @Nullable World drawn;
  private @Nullable Bounds unframed;

  /** The pictures are as large as {@code pane}. */
  FrameRequester(
      WindowContext desk, Viewport viewport, Playback playback, ViewModes modes, Region pane) {
    this.editor = desk.editor();
    this.viewport = viewport;
    this.playback = playback;
    this.modes = modes;
    this.pane = pane;
    navigator = new CameraController(editor.bench(), this::ask);
    pace = new AdaptiveQuality(viewport.device().kind().equals("software renderer"));
    quiet.setOnFinished(_ -> {
      pace.rested();
      request();
    });
    viewport.listen(
        () -> Platform.runLater(() -> viewport.take().ifPresent(this::show)),
        desk.notices()::warnLater);
    editor.onOpen(subject -> {
      unframed = subject;
      pace.opened();
      ask();
    });
    pane.layoutBoundsProperty().subscribe(box -> frames.fit(box.getWidth(), box.getHeight()));
    var renderScale =
        pane.sceneProperty().flatMap(Scene::windowProperty).flatMap(Window::renderScaleXProperty);
    Stream.of(
            editor.stateProperty(),
            playback.time(),
            modes.grid(),
            modes.shading(),
            pane.layoutBoundsProperty(),
            renderScale)
        .forEach(cause -> cause.subscribe((_, _) -> ask()));
  }

  Node node() {
    return frames.node();
  }

  CameraController navigator() {
    return navigator;
  }

  ReadOnlyObjectProperty<@Nullable RenderedFrame> picture() {
    return picture.getReadOnlyProperty();
  }

  FrameRequest asked() {
    return Objects.requireNonNull(asked);
  }

  /** The listener runs before a picture is asked for, and after one has come. */
  void onChange(Runnable listener) {
    onChange = listener;
  }

  /** A ghost waits until the document itself has been shown, which the title's mark goes by. */
  void showGhost(Supplier<Optional<ToolPreview.Scene>> wanted) {
    Optional<ToolPreview.Scene> next =
        editor.bench().world().equals(drawn) ? wanted.get() : Optional.empty();
    if (!next.equals(ghost)) {
      ghost = next;
      ask();
    }
  }

  /** That of the picture on show, since that is what the user points at. */
  Projection projection() {
    RenderedFrame shown = picture.get();
    Camera camera = shown == null ? navigator.camera() : shown.request().settings().camera();
    return new Projection(camera, (float) pane.getWidth(), (float) pane.getHeight());
  }

  float aspect() {
    return (float) (pane.getWidth() / pane.getHeight());
  }

  /** One event may change several things, and the renderer would begin on the first of them. */
  private void ask() {
    if (!asking) {
      asking = true;
      Platform.runLater(() -> {
        try {
          onChange.run();
          quiet.stop();
          pace.changed(editor.selection().size() >= SWEEPING_NODES);
          request();
        } finally {
          asking = false;
        }
      });
    }
  }

  private void request() {
    if (pane.getHeight() == 0 || pane.getScene() == null) {
      return;
    }
    if (unframed != null) {
      navigator.reset(unframed, aspect());
      unframed = null;
    }
    float scale = renderScale() / pace.shrink();
    RenderSettings shot =
        new RenderSettings(
            navigator.camera(),
            (int) Math.round(pane.getWidth() * scale),
            (int) Math.round(pane.getHeight() * scale),
            modes.shading().getValue(),
            pace.samples(),
            pace.finishes(),
            navigator.isOrthographic() ? DRAWING_BOARD : Backdrop.ENVIRONMENT);
    asked =
        new FrameRequest(
            ghost.map(ToolPreview.Scene::world).orElseGet(playback::world),
            ghost.map(ToolPreview.Scene::selection).orElseGet(editor::selection),
            shot,
            new Overlays(modes.grid().get(), true, scale));
    viewport.show(asked);
    notePace();
  }

  private float renderScale() {
    return (float) pane.getScene().getWindow().getRenderScaleX();
  }

  private void show(RenderedFrame next) {
    FrameRequest request = next.request();
    pace.saw(next, renderScale() / request.overlays().scale());
    frames.show(next);
    frames.fit(pane.getWidth(), pane.getHeight());
    picture.set(next);
    if (next.complete() && request.world().document().equals(editor.document())) {
      drawn = editor.bench().world();
    }
    onChange.run();
    notePace();
  }

  private void notePace() {
    RenderedFrame shown = picture.get();
    if (shown != null && shown.request().equals(asked)) {
      pace.caughtUp()
          .ifPresent(rest -> {
            quiet.setDuration(Duration.millis((double) rest.toMillis()));
            quiet.playFromStart();
          });
    }
  }
}
