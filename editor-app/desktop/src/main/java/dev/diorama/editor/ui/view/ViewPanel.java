package dev.diorama.editor.ui.view;

import dev.diorama.editor.spatial.Projection;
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
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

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

  public ViewPanel(WindowContext context, Viewport viewport, Playback playback) {
    Editor editor = context.editor();
    frameRequester = new FrameRequester(context, viewport, playback, modes, pane);
    toolBinding = new ToolBinding(editor, frameRequester, pane);
    drops = new DropHandler(editor.session(), frameRequester, toolBinding.input(), pane);
    viewpoints = new Viewpoints(context, frameRequester.cameraController(), frameRequester::aspect);
    axes = new AxisWidget(frameRequester.cameraController(), toolBinding.input()::pointer);
    pins = new Pins(editor);
    collision = new CollisionLayer(editor);
    layOut(editor, playback);
    picture().subscribe(this::caption);
    toolBinding.onChange(this::drawOverlay);
    editor.collisionShown().subscribe((_, _) -> drawOverlay());
  }

  private void layOut(Editor editor, Playback playback) {
    Label empty =
        Controls.label(
            "Drag a model here from the library,\nor drop models, images or a kit's folder on the window.",
            "view-hint");
    empty
        .visibleProperty()
        .bind(editor.instances().isEqualTo(0).and(playback.isStill()).and(picture().isNotNull()));
    empty.setMouseTransparent(true);
    pane.getChildren()
        .addAll(
            frameRequester.node(),
            collision.node(),
            pins.node(),
            overlay.node(),
            empty,
            title,
            axes.node());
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

  public Region node() {
    return pane;
  }

  /** The picture on show. */
  public ReadOnlyObjectProperty<@Nullable RenderedFrame> picture() {
    return frameRequester.picture();
  }

  /** The picture that was last asked for. */
  public FrameRequest asked() {
    return frameRequester.asked();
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

  public List<Action> viewpoints() {
    return viewpoints.actions();
  }

  public Action frameAction() {
    return viewpoints.frameSelection();
  }

  public List<Action> actions() {
    return List.of(
        viewpoints.frameSelection(),
        viewpoints.frameEverything(),
        Action.switching("Grid", modes.grid()).withIcon(Feather.HASH));
  }

  private void caption(@Nullable RenderedFrame shown) {
    if (shown != null) {
      title.setText(
          viewpoints.title()
              + (shown.paths() == 0
                  ? ""
                  : ", %s a pixel".formatted(Formatting.count(shown.paths(), "path"))));
      axes.show(shown.request().settings().camera());
    }
  }

  private void drawOverlay() {
    RenderedFrame shown = picture().get();
    if (shown != null) {
      FrameRequest request = shown.request();
      collision.show(request.world(), request.selection(), projection());
      pins.show(request.world(), request.selection(), projection());
      overlay.show(
          toolBinding
              .toolbox()
              .controller()
              .overlay(request.world().atRest(), request.selection(), projection()));
    }
  }
}
