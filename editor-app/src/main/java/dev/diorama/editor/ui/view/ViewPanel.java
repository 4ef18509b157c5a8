package dev.diorama.editor.ui.view;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.Drop;
import dev.diorama.editor.tool.Ghost;
import dev.diorama.editor.tool.Motion;
import dev.diorama.editor.tool.Navigator;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.Toolbox;
import dev.diorama.editor.tool.Value;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Carry;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Desk;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.motion.Playback;
import dev.diorama.editor.viewport.Backdrop;
import dev.diorama.editor.viewport.Overlays;
import dev.diorama.editor.viewport.Picture;
import dev.diorama.editor.viewport.Request;
import dev.diorama.editor.viewport.Shot;
import dev.diorama.editor.viewport.Viewport;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.Property;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.Rectangle;
import javafx.stage.Window;
import javafx.util.Duration;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Asks the renderer for a picture whenever what it would show changes, and shows what arrives. */
public final class ViewPanel {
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
  private final Frames frames = new Frames();
  private final MarkLayer marks = new MarkLayer();
  private final StackPane pane = Controls.styled(new StackPane(), "view-panel");
  private final Navigator navigator;
  private final Gestures gestures;
  private final Toolbox toolbox;
  private final Viewpoints viewpoints;
  private final AxisWidget axes;
  private final Label title = Controls.label("", "view-title");
  private final List<Runnable> toolListeners = new ArrayList<>();
  private final StringProperty hint = new SimpleStringProperty("");
  private final BooleanProperty grid = new SimpleBooleanProperty(true);
  private final ViewModes modes = new ViewModes();
  private final Pins pins;
  private final CollisionLayer collision;
  private final ReadOnlyObjectWrapper<@Nullable Picture> picture = new ReadOnlyObjectWrapper<>();
  private final Pace pace;
  private final PauseTransition quiet = new PauseTransition();
  private @Nullable Request asked;
  private boolean asking;
  private Optional<Ghost.Scene> ghost = Optional.empty();
  private @Nullable World drawn;
  private @Nullable Bounds unframed;

  public ViewPanel(Desk desk, Viewport viewport, Playback playback) {
    this.playback = playback;
    this.editor = desk.editor();
    this.viewport = viewport;
    pins = new Pins(editor);
    collision = new CollisionLayer(editor);
    editor.collisionShown().subscribe((_, _) -> drawMarks());
    pace = new Pace(viewport.device().kind().equals("software renderer"));
    quiet.setOnFinished(_ -> {
      pace.rested();
      request();
    });
    navigator = new Navigator(editor.bench(), this::ask);
    toolbox =
        new Toolbox(
            editor.bench(),
            navigator,
            value(editor.chosenModels()),
            value(editor.chosenTextures()));
    gestures = new Gestures(pane, this::projection, navigator, toolbox, this::toolChanged);
    viewpoints = new Viewpoints(desk, navigator, this::aspect);
    axes = new AxisWidget(navigator, gestures::pointer);
    Stream.of(editor.chosenModels(), editor.chosenTextures())
        .forEach(chosen -> chosen.subscribe(this::toolChanged));
    layOut();
    viewport.listen(
        () -> Platform.runLater(() -> viewport.take().ifPresent(this::show)),
        warning -> Platform.runLater(() -> desk.notices().warn(List.of(warning))));
    editor.onOpen(subject -> {
      toolbox.take(Toolbox.Name.MOVE);
      unframed = subject;
      pace.opened();
      ask();
    });
    var renderScale =
        pane.sceneProperty().flatMap(Scene::windowProperty).flatMap(Window::renderScaleXProperty);
    Stream.of(
            editor.stateProperty(),
            playback.time(),
            grid,
            modes.shading(),
            pane.layoutBoundsProperty(),
            renderScale)
        .forEach(cause -> cause.subscribe((_, _) -> ask()));
    Carry.accept(pane, cargo -> drop(cargo).map(gestures::visit));
  }

  private static <T> Value<T> value(Property<T> property) {
    return Value.of(property::getValue, property::setValue);
  }

  private void layOut() {
    Label empty =
        Controls.label(
            "Drag a model here from the library,\nor drop glTF files, images or a kit's folder on the window.",
            "view-hint");
    empty
        .visibleProperty()
        .bind(editor.instances().isEqualTo(0).and(playback.isStill()).and(picture.isNotNull()));
    empty.setMouseTransparent(true);
    pane.getChildren()
        .addAll(
            frames.node(), collision.node(), pins.node(), marks.node(), empty, title, axes.node());
    title.setMouseTransparent(true);
    StackPane.setAlignment(title, Pos.TOP_LEFT);
    StackPane.setAlignment(axes.node(), Pos.TOP_RIGHT);
    onToolChange(() -> empty.setOpacity(toolbox.usesLibrary() ? 0 : 1));
    pane.setId("viewport");
    pane.setAccessibleText("Viewport");
    pane.setFocusTraversable(true);
    pane.setMinSize(160, 120);
    Rectangle clip = new Rectangle();
    pane.setClip(clip);
    pane.layoutBoundsProperty()
        .subscribe(box -> {
          clip.setWidth(box.getWidth());
          clip.setHeight(box.getHeight());
          frames.fit(box.getWidth(), box.getHeight());
          drawMarks();
        });
  }

  public Region node() {
    return pane;
  }

  /** The picture on show. */
  public ReadOnlyObjectProperty<@Nullable Picture> picture() {
    return picture.getReadOnlyProperty();
  }

  public ObservableValue<String> hint() {
    return hint;
  }

  public Toolbox toolbox() {
    return toolbox;
  }

  /** Runs a listener now, and whenever the tool or one of its settings may have changed. */
  public void onToolChange(Runnable listener) {
    toolListeners.add(listener);
    listener.run();
  }

  /** Changes the tool or its settings, and shows the result. */
  public void changeTool(Runnable change) {
    change.run();
    toolChanged();
  }

  /** Lets the selection, or a copy of it, follow the pointer and the keys. */
  public void grab(Motion motion, boolean copying) {
    gestures.grab(motion, copying);
  }

  public List<Action> viewpoints() {
    return viewpoints.actions();
  }

  public Action frameAction() {
    return Action.of("Frame selection", () -> navigator.frame(editor.bench().focus(), aspect()))
        .withIcon(Feather.CROSSHAIR)
        .withKeys("F");
  }

  public List<Action> actions() {
    return List.of(
        frameAction(),
        Action.of(
                "Frame everything",
                () -> navigator.frame(editor.bench().index().bounds(), aspect()))
            .withIcon(Feather.MAXIMIZE)
            .withKeys("Home"),
        Action.switching("Grid", grid).withIcon(Feather.HASH));
  }

  public ViewModes modes() {
    return modes;
  }

  /** The picture that was last asked for. */
  public Request asked() {
    return Objects.requireNonNull(asked);
  }

  /** Places a library model on whatever is in the middle of the picture. */
  public void place(int model) {
    Drop.ofModel(editor.bench(), navigator, model).release(Pointer.atCentre(projection()));
  }

  /** Adds something on whatever is in the middle of the picture. */
  public void put(Function<Vector3fc, Edit> at) {
    Drop.of(editor.bench(), navigator, at).release(Pointer.atCentre(projection()));
  }

  /** Places a library model at a point of the window, if that is in the picture. */
  public void place(int model, Point2D inWindow) {
    Point2D at = pane.sceneToLocal(inWindow);
    if (pane.contains(at)) {
      Drop.ofModel(editor.bench(), navigator, model).release(gestures.pointer(at));
    }
  }

  private Optional<Drop> drop(Carry.Cargo cargo) {
    return switch (cargo) {
      case Carry.Cargo.Model model ->
          Optional.of(Drop.ofModel(editor.bench(), navigator, model.id()));
      case Carry.Cargo.Texture _ ->
          cargo.look().map(look -> Drop.ofLook(editor.bench(), "Texture", look));
      case Carry.Cargo.Material _ ->
          cargo.look().map(look -> Drop.ofLook(editor.bench(), "Material", look));
    };
  }

  private void toolChanged() {
    // A ghost waits until the document itself has been shown, which the title's mark goes by.
    Optional<Ghost.Scene> next =
        editor.bench().world().equals(drawn) ? toolbox.hand().ghost() : Optional.empty();
    if (!next.equals(ghost)) {
      ghost = next;
      ask();
    }
    hint.set(toolbox.hand().hint());
    toolListeners.forEach(Runnable::run);
    drawMarks();
  }

  /** One event may change several things, and the renderer would begin on the first of them. */
  private void ask() {
    if (!asking) {
      asking = true;
      Platform.runLater(() -> {
        try {
          toolChanged();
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
    Shot shot =
        new Shot(
            navigator.camera(),
            (int) Math.round(pane.getWidth() * scale),
            (int) Math.round(pane.getHeight() * scale),
            modes.shading().getValue(),
            pace.samples(),
            pace.finishes(),
            navigator.isOrthographic() ? DRAWING_BOARD : Backdrop.ENVIRONMENT);
    asked =
        new Request(
            ghost.map(Ghost.Scene::world).orElseGet(playback::world),
            ghost.map(Ghost.Scene::selection).orElseGet(editor::selection),
            shot,
            new Overlays(grid.get(), true, scale));
    viewport.show(asked);
    notePace();
  }

  private float renderScale() {
    return (float) pane.getScene().getWindow().getRenderScaleX();
  }

  private void show(Picture next) {
    Request request = next.request();
    pace.saw(next, renderScale() / request.overlays().scale());
    frames.show(next);
    frames.fit(pane.getWidth(), pane.getHeight());
    picture.set(next);
    if (next.complete() && request.world().document().equals(editor.document())) {
      drawn = editor.bench().world();
    }
    title.setText(viewpoints.title());
    axes.show(request.shot().camera());
    toolChanged();
    notePace();
  }

  private void notePace() {
    Picture shown = picture.get();
    if (shown != null && shown.request().equals(asked)) {
      pace.caughtUp()
          .ifPresent(rest -> {
            quiet.setDuration(Duration.millis((double) rest.toMillis()));
            quiet.playFromStart();
          });
    }
  }

  private void drawMarks() {
    Picture shown = picture.get();
    if (shown != null) {
      Request request = shown.request();
      collision.show(request.world(), request.selection(), projection());
      pins.show(request.world(), request.selection(), projection());
      marks.show(toolbox.hand().marks(request.world().atRest(), request.selection(), projection()));
    }
  }

  /** That of the picture on show, since that is what the user points at. */
  public Projection projection() {
    Picture shown = picture.get();
    Camera camera = shown == null ? navigator.camera() : shown.request().shot().camera();
    return new Projection(camera, (float) pane.getWidth(), (float) pane.getHeight());
  }

  private float aspect() {
    return (float) (pane.getWidth() / pane.getHeight());
  }
}
