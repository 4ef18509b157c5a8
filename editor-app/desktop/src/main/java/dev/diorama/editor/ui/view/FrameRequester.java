package dev.diorama.editor.ui.view;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.scatter.Scattering;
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
  private static final Backdrop ORTHOGRAPHIC_BACKDROP = Backdrop.colour(0x3b3f48);

  /**
   * A selection this large takes a while to edit, and as long to outline as the scene takes to
   * draw.
   */
  private static final int LARGE_SELECTION = 100_000;

  private final Editor editor;
  private @Nullable RememberedViews views;
  private final Viewport viewport;
  private final Playback playback;
  private final ViewModes modes;
  private final Region pane;
  private final CameraController cameraController;
  private final FrameDisplay display = new FrameDisplay();
  private final ReadOnlyObjectWrapper<@Nullable RenderedFrame> picture =
      new ReadOnlyObjectWrapper<>();
  private final AdaptiveQuality quality;
  private final PauseTransition restTimer = new PauseTransition();
  private Runnable onChange = () -> {};
  private @Nullable FrameRequest requested;
  private boolean isScheduled;
  private Optional<ToolPreview.PreviewScene> preview = Optional.empty();
  private @Nullable World drawn;
  private @Nullable Bounds pendingFraming;

  /** The pictures are as large as {@code pane}. */
  FrameRequester(
      WindowContext context, Viewport viewport, Playback playback, ViewModes modes, Region pane) {
    this.editor = context.editor();
    this.viewport = viewport;
    this.playback = playback;
    this.modes = modes;
    this.pane = pane;
    cameraController = new CameraController(editor.session(), this::scheduleRequest);
    quality = new AdaptiveQuality(viewport.device().isSoftware());
    restTimer.setOnFinished(_ -> {
      quality.rested();
      request();
    });
    viewport.listen(
        () -> Platform.runLater(() -> viewport.take().ifPresent(this::show)),
        context.notices()::warnLater);
    editor.onOpen(subject -> {
      pendingFraming = views != null && views.opened() ? null : subject;
      quality.opened();
      scheduleRequest();
    });
    pane.layoutBoundsProperty().subscribe(box -> display.fit(box.getWidth(), box.getHeight()));
    var renderScale =
        pane.sceneProperty().flatMap(Scene::windowProperty).flatMap(Window::renderScaleXProperty);
    Stream.of(
            editor.stateProperty(),
            playback.time(),
            modes.grid(),
            modes.gridSuppressed(),
            modes.outline(),
            modes.outlineSuppressed(),
            modes.shading(),
            pane.layoutBoundsProperty(),
            renderScale)
        .forEach(cause -> cause.subscribe((_, _) -> scheduleRequest()));
  }

  /** Each project then opens as it was left. */
  void rememberViews(WindowContext context) {
    RememberedViews own = new RememberedViews(context.project(), cameraController);
    views = own;
    editor.onSave(own::saved);
    pane.sceneProperty()
        .flatMap(Scene::windowProperty)
        .flatMap(Window::showingProperty)
        .subscribe((_, showing) -> {
          if (Boolean.FALSE.equals(showing)) {
            own.keep();
          }
        });
  }

  Node node() {
    return display.node();
  }

  CameraController cameraController() {
    return cameraController;
  }

  ReadOnlyObjectProperty<@Nullable RenderedFrame> picture() {
    return picture.getReadOnlyProperty();
  }

  FrameRequest requested() {
    return Objects.requireNonNull(requested);
  }

  /** The listener runs before a picture is asked for, and after one has come. */
  void onChange(Runnable listener) {
    onChange = listener;
  }

  /** A preview waits until the document itself has been drawn, since the title waits for that. */
  void showPreview(Supplier<Optional<ToolPreview.PreviewScene>> wanted) {
    Optional<ToolPreview.PreviewScene> next =
        editor.session().world().equals(drawn) && !cameraController.isWalking()
            ? wanted.get()
            : Optional.empty();
    if (!next.equals(preview)) {
      preview = next;
      scheduleRequest();
    }
  }

  /** That of the picture on show, since that is what the user points at. */
  Projection projection() {
    RenderedFrame shown = picture.get();
    Camera camera = shown == null ? cameraController.camera() : shown.request().settings().camera();
    return new Projection(camera, (float) pane.getWidth(), (float) pane.getHeight());
  }

  float aspect() {
    return (float) (pane.getWidth() / pane.getHeight());
  }

  /** Coalesces the changes of one event, or the renderer would start on the first of them. */
  private void scheduleRequest() {
    if (!isScheduled) {
      isScheduled = true;
      Platform.runLater(() -> {
        try {
          onChange.run();
          restTimer.stop();
          quality.changed(editor.selection().size() >= LARGE_SELECTION);
          request();
        } finally {
          isScheduled = false;
        }
      });
    }
  }

  private void request() {
    if (pane.getHeight() == 0 || pane.getScene() == null) {
      return;
    }
    if (pendingFraming != null) {
      cameraController.reset(pendingFraming, aspect());
      pendingFraming = null;
    }
    float scale = renderScale() / quality.downscale();
    RenderSettings settings =
        new RenderSettings(
            cameraController.camera(),
            (int) Math.round(pane.getWidth() * scale),
            (int) Math.round(pane.getHeight() * scale),
            modes.shading().getValue(),
            quality.samples(),
            quality.isFullQuality(),
            cameraController.isOrthographic() ? ORTHOGRAPHIC_BACKDROP : Backdrop.ENVIRONMENT);
    World world = preview.map(ToolPreview.PreviewScene::world).orElseGet(playback::world);
    Selection selection =
        preview.map(ToolPreview.PreviewScene::selection).orElseGet(editor::selection);
    requested =
        new FrameRequest(
            world,
            selection,
            settings,
            new Overlays(hasGrid(), hasOutline(world, selection), scale));
    viewport.show(requested);
    scheduleRest();
  }

  /** A walker and a scene's camera see what a player would. */
  private boolean hasGrid() {
    return modes.grid().get()
        && !modes.gridSuppressed().get()
        && !cameraController.isWalking()
        && cameraController.lookedThrough().isEmpty();
  }

  /** A forest's outlines would merge into one mass, and hide the density that is being tuned. */
  private boolean hasOutline(World world, Selection selection) {
    Scattering scatter =
        selection.size() == 1
            ? Scattering.COMPONENT.get(world.document(), selection.active())
            : null;
    boolean isAreaScatter = scatter != null && !scatter.isSurface();
    return modes.outline().get()
        && !modes.outlineSuppressed().get()
        && !cameraController.isWalking()
        && !isAreaScatter;
  }

  private float renderScale() {
    return (float) pane.getScene().getWindow().getRenderScaleX();
  }

  private void show(RenderedFrame next) {
    FrameRequest request = next.request();
    quality.frameArrived(next, renderScale() / request.overlays().scale());
    display.show(next);
    display.fit(pane.getWidth(), pane.getHeight());
    picture.set(next);
    if (next.showsAllOf(editor.document())) {
      drawn = editor.session().world();
    }
    onChange.run();
    scheduleRest();
  }

  private void scheduleRest() {
    RenderedFrame shown = picture.get();
    if (shown != null && shown.request().equals(requested)) {
      quality
          .caughtUp()
          .ifPresent(rest -> {
            restTimer.setDuration(Duration.millis((double) rest.toMillis()));
            restTimer.playFromStart();
          });
    }
  }
}
