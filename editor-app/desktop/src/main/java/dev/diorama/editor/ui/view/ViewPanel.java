package dev.diorama.editor.ui.view;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.Toolbox;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.SurfacePicker;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.motion.Playback;
import dev.diorama.editor.viewport.FrameRequest;
import dev.diorama.editor.viewport.RenderedFrame;
import dev.diorama.editor.viewport.Viewport;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.geometry.Pos;
import javafx.scene.Group;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/** The viewport: the renderer's picture, and what lies over it. */
public final class ViewPanel {
  private final StackPane pane = Controls.styled(new StackPane(), "view-panel");
  private final ViewModes modes = new ViewModes();
  private final OverlayLayer overlay = new OverlayLayer();
  private final Label title = Controls.label("", "view-title");
  private final FrameRequester frameRequester;
  private final ToolBinding toolBinding;
  private final DropHandler drops;
  private final Viewpoints viewpoints;
  private final AxisWidget axes;
  private final Pins pins;
  private final CollisionLayer collision;

  private final LinkLines links = new LinkLines();
  private final SelectionMarks marks = new SelectionMarks();
  private final Region cameraFrame = Controls.styled(new Region(), "camera-frame");

  /** The overlays that are hidden while walking. */
  private final Group layers = new Group();

  private final WindowContext context;
  private final WalkControls walking;

  /** A second view has the tools of the {@code first}. */
  public ViewPanel(
      WindowContext context, Viewport viewport, Playback playback, @Nullable ViewPanel first) {
    this.context = context;
    Editor editor = context.editor();
    frameRequester = new FrameRequester(context, viewport, playback, modes, pane);
    toolBinding =
        new ToolBinding(context, frameRequester, pane, first == null ? null : first.toolBinding);
    walking = new WalkControls(editor.session(), frameRequester.cameraController(), pane);
    editor.onOpen(_ -> walking.end());
    if (first == null) {
      frameRequester.rememberViews(context);
    }
    drops = new DropHandler(editor.session(), frameRequester, toolBinding.input(), pane);
    viewpoints = new Viewpoints(context, frameRequester.cameraController(), frameRequester::aspect);
    axes = new AxisWidget(frameRequester.cameraController(), toolBinding.input()::pointer);
    pins = new Pins(editor, pane::requestFocus);
    collision = new CollisionLayer(editor);
    layOut(editor, playback);
    picture().subscribe(this::showViewpoint);
    toolBinding.onChange(this::drawOverlay);
    toolBinding.onChange(this::makeWayForTool);
    marks.node().visibleProperty().bind(modes.outline());
    Stream.of(editor.collisionShown(), links.node().visibleProperty())
        .forEach(shown -> shown.subscribe(this::drawOverlay));
  }

  private void makeWayForTool() {
    Toolbox tools = toolBinding.toolbox();
    modes
        .outlineSuppressed()
        .set(tools.isActive(Toolbox.ToolId.ROOMS) || tools.isActive(Toolbox.ToolId.TERRAIN));
    modes.gridSuppressed().set(tools.isActive(Toolbox.ToolId.TILES));
    pins.node().setMouseTransparent(tools.usesLibrary());
  }

  private void layOut(Editor editor, Playback playback) {
    Label empty = Controls.label("", "view-hint");
    empty.textProperty().bind(editor.committedProperty().map(ViewPanel::howToBegin));
    empty
        .visibleProperty()
        .bind(
            editor
                .instances()
                .isEqualTo(0)
                .and(editor.selectionProperty().isEqualTo(Selection.EMPTY))
                .and(playback.isStill())
                .and(picture().isNotNull()));
    empty.setMouseTransparent(true);
    pane.getChildren()
        .addAll(
            frameRequester.node(),
            cameraFrame,
            collision.node(),
            layers,
            empty,
            title,
            axes.node());
    layers.getChildren().addAll(marks.node(), links.node(), pins.node(), overlay.node());
    layers.setManaged(false);
    cameraFrame.setMouseTransparent(true);
    title.setMouseTransparent(true);
    StackPane.setAlignment(title, Pos.TOP_LEFT);
    StackPane.setAlignment(axes.node(), Pos.TOP_RIGHT);
    toolBinding.onChange(() -> empty.setOpacity(toolBinding.toolbox().usesLibrary() ? 0 : 1));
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
          drawOverlay();
        });
  }

  private static String howToBegin(Document document) {
    return document.library().models().stream().allMatch(model -> model.sources().isEmpty())
        ? "Drag a model here from the library,\nor drop models, images or a kit's folder on the window."
        : "Drag a model here from the library.";
  }

  /** Looks down on the whole scene. */
  void showPlan() {
    frameRequester.cameraController().viewFrom(Axis.Y.direction());
    frameRequester.cameraController().frame(context.editor().session().index().bounds(), 0.6);
  }

  public Action walk() {
    return Action.of(
            "Walk from the pointer",
            () ->
                walking.begin(
                    toolBinding.input().pointerOrCentre(),
                    new SurfacePicker(
                        frameRequester.cameraController(),
                        toolBinding.toolbox().transformOptions())))
        .withKeys("Shift+W");
  }

  /** A switch for each thing that is drawn over the scene. */
  public List<Action> overlays() {
    return List.of(
        modes.gridAction(),
        Action.toggle("Selection outline", modes.outline()),
        Action.toggle("Pins", pins.iconsShown()),
        Action.toggle("Volumes and ranges", pins.outlinesShown()),
        Action.toggle("Links", links.node().visibleProperty()),
        Action.toggle("Gizmo and tools", overlay.node().visibleProperty()),
        Action.toggle("Axes", axes.node().visibleProperty()));
  }

  /**
   * A click of the secondary button selects what it is on, unless that is selected, and offers
   * these.
   */
  public void setContextMenu(List<List<Action>> groups) {
    ContextMenu menu = new ContextMenu();
    toolBinding
        .input()
        .onMenu(event -> {
          Editor editor = context.editor();
          EditSession.pickUnlocked(editor.session().index(), toolBinding.input().pointerOrCentre())
              .map(hit -> Recipes.whole(editor.document(), editor.document().whole(hit.node())))
              .filter(node -> !editor.selection().contains(node))
              .ifPresent(node -> editor.select(Selection.of(node)));
          if (menu.getItems().isEmpty()) {
            menu.getItems().setAll(Action.menuItems(groups));
          }
          menu.show(pane.getScene().getWindow(), event.getScreenX(), event.getScreenY());
        });
  }

  public Region node() {
    return pane;
  }

  /** The picture on show. */
  public ReadOnlyObjectProperty<@Nullable RenderedFrame> picture() {
    return frameRequester.picture();
  }

  /** The picture that was last asked for. */
  public FrameRequest requested() {
    return frameRequester.requested();
  }

  public Projection projection() {
    return frameRequester.projection();
  }

  public ToolBinding toolBinding() {
    return toolBinding;
  }

  public DropHandler drops() {
    return drops;
  }

  public ViewModes modes() {
    return modes;
  }

  public Viewpoints viewpoints() {
    return viewpoints;
  }

  public Action frameAction() {
    return viewpoints.frameSelection();
  }

  private void showViewpoint(@Nullable RenderedFrame shown) {
    if (shown != null) {
      title.setText(
          viewpoints.title()
              + (shown.paths() == 0
                  ? ""
                  : ", %s a pixel".formatted(Formatting.count(shown.paths(), "path"))));
      axes.show(shown.request().settings().camera());
      OptionalDouble aspect = viewpoints.cameraAspect();
      cameraFrame.setVisible(aspect.isPresent());
      cameraFrame.setMaxWidth(aspect.orElse(0) * pane.getHeight());
    }
  }

  private void drawOverlay() {
    RenderedFrame shown = picture().get();
    layers.setVisible(!frameRequester.cameraController().isWalking());
    if (shown == null) {
      return;
    }
    FrameRequest request = shown.request();
    collision.show(request.world(), request.selection(), projection());
    if (layers.isVisible()) {
      pins.show(request.world(), request.selection(), projection());
      links.show(request.world(), request.selection(), projection());
      marks.show(request.world(), request.selection(), projection());
      overlay.show(
          toolBinding
              .toolbox()
              .controller()
              .overlay(request.world().atRest(), request.selection(), projection()));
    }
  }
}
