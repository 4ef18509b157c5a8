package dev.diorama.editor.ui.tools;

import dev.diorama.editor.feature.KeptOptions;
import dev.diorama.editor.feature.Toolbox;
import dev.diorama.editor.feature.Toolbox.ToolId;
import dev.diorama.editor.feature.transform.DropToSurface;
import dev.diorama.editor.tool.ToolOption;
import dev.diorama.editor.tool.TransformMode;
import dev.diorama.editor.tool.TransformOptions;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.SavedProperties;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.view.ToolBinding;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.material2.Material2OutlinedAL;
import org.kordamp.ikonli.material2.Material2OutlinedMZ;

/** The actions that choose a tool, begin a transform, or change the pivot and the snapping. */
public final class ToolActions {
  private final WindowContext context;
  private final ToolBinding toolBinding;
  private final Toolbox toolbox;
  private final List<List<Action>> tools;

  public ToolActions(WindowContext context, ToolBinding toolBinding, SavedProperties saved) {
    this.context = context;
    this.toolBinding = toolBinding;
    toolbox = toolBinding.toolbox();
    KeptOptions options = toolbox.keptOptions();
    StringProperty kept = saved.text("tool-options");
    options.restore(kept.get());
    // Only a change is written, so that a start leaves another window's choices alone.
    StringProperty now = new SimpleStringProperty(options.text());
    now.subscribe((_, text) -> kept.set(text));
    toolBinding.onChange(() -> now.set(options.text()));
    tools =
        List.of(
            List.of(
                tool(ToolId.SELECT, "Select", Material2OutlinedAL.HIGHLIGHT_ALT, "Q"),
                tool(ToolId.MOVE, "Move gizmo", Material2OutlinedMZ.OPEN_WITH, "W"),
                tool(ToolId.ROTATE, "Rotate gizmo", Material2OutlinedMZ.ROTATE_RIGHT, "E"),
                tool(ToolId.SCALE, "Scale gizmo", Material2OutlinedMZ.OPEN_IN_FULL, "T"),
                tool(ToolId.RULER, "Ruler", Material2OutlinedMZ.STRAIGHTEN, "Shift+Q"),
                tool(ToolId.LIGHT, "Aim and shape lights", Material2OutlinedAL.HIGHLIGHT, "A")),
            List.of(
                tool(ToolId.STAMP, "Stamp", Material2OutlinedAL.ADD_LOCATION, "P"),
                tool(ToolId.TILES, "Tile brush", Material2OutlinedAL.GRID_ON, "B"),
                tool(ToolId.ROOMS, "Rooms", Material2OutlinedMZ.MEETING_ROOM, "Shift+B")),
            List.of(
                tool(ToolId.SCATTER_BRUSH, "Scatter brush", Material2OutlinedAL.GRAIN, "C"),
                tool(
                    ToolId.ERASER,
                    "Scatter eraser",
                    Material2OutlinedAL.CLEANING_SERVICES,
                    "Shift+C"),
                tool(ToolId.COVER, "Scatter over surfaces", Material2OutlinedAL.GRASS, "O"),
                tool(ToolId.PATH, "Scatter along a path", Material2OutlinedMZ.TIMELINE, "L"),
                tool(ToolId.PATTERN, "Line, grid or ring", Material2OutlinedAL.APPS, "Shift+L")),
            List.of(
                tool(ToolId.TERRAIN, "Terrain brush", Material2OutlinedMZ.TERRAIN, "U"),
                tool(ToolId.CURVE, "Roads, lakes and fences", Material2OutlinedAL.EDIT_ROAD, "J"),
                tool(ToolId.DECAL, "Decals and text", Material2OutlinedMZ.TEXT_FIELDS, "Shift+K")),
            List.of(
                tool(ToolId.TEXTURE_BRUSH, "Texture brush", Material2OutlinedAL.FORMAT_PAINT, "K"),
                tool(ToolId.EYEDROPPER, "Eyedropper", Material2OutlinedAL.COLORIZE, "I")));
  }

  /** One for each tool, in groups. */
  public List<List<Action>> tools() {
    return tools;
  }

  public List<List<Action>> transforms() {
    TransformOptions transformOptions = toolbox.transformOptions();
    return List.of(
        List.of(
            beginTransform("Move", TransformMode.MOVE, false, "G"),
            beginTransform("Rotate", TransformMode.ROTATE, false, "R"),
            beginTransform("Scale", TransformMode.SCALE, false, "S"),
            beginTransform("Duplicate and move", TransformMode.MOVE, true, "Shift+D")),
        List.of(
            dropToSurface("Drop on the surface below", false, "Page Down"),
            dropToSurface("Drop and lean with the surface", true, "Shift+Page Down")),
        List.of(
            toggle(transformOptions.localAxes(), "Comma"),
            cycle("Next pivot", transformOptions.pivotChoice(), "Period"),
            toggle(transformOptions.snap(), "Y"),
            cycle("Next snap target", transformOptions.snapTarget(), "Shift+Y")));
  }

  /** The viewport with the strip at its left and the options over it. */
  public Region around(Region viewport) {
    // In a low window the groups go on in a second column.
    FlowPane strip = Controls.styled(new FlowPane(Orientation.VERTICAL), "tool-strip");
    for (List<Action> group : tools) {
      strip
          .getChildren()
          .add(
              Controls.styled(
                  new VBox(group.stream().map(Action::iconButton).toArray(Node[]::new)), "group"));
    }
    strip.setMinHeight(0);
    strip.setPrefHeight(0);
    // The strip is beside the options, so that it stays put when they take a second row.
    Region options = new OptionsBar(context, toolBinding, this::title).node();
    BorderPane frame =
        new BorderPane(
            new BorderPane(viewport, options, null, null, null), null, null, null, strip);
    strip.prefWrapLengthProperty().bind(frame.heightProperty());
    Rectangle clip = new Rectangle();
    clip.widthProperty().bind(frame.widthProperty());
    clip.heightProperty().bind(frame.heightProperty());
    frame.setClip(clip);
    return frame;
  }

  private String title() {
    return tools.stream()
        .flatMap(List::stream)
        .filter(action -> Objects.requireNonNull(action.checked()).get())
        .map(action -> action.title().getValue())
        .findFirst()
        .orElseThrow();
  }

  private Action tool(ToolId id, String title, Ikon icon, String key) {
    return checked(
            title,
            () -> toolbox.isActive(id),
            () -> {
              context.focusViewport().run();
              showHint();
              toolbox.activate(id);
            })
        .withIcon(icon)
        .withKeys(key);
  }

  private Action toggle(ToolOption.Switch option, String key) {
    return checked(
            option.name(), option.value()::get, () -> option.value().set(!option.value().get()))
        .withKeys(key);
  }

  private Action checked(String title, Supplier<Boolean> isOn, Runnable command) {
    BooleanProperty on = new SimpleBooleanProperty();
    toolBinding.onChange(() -> on.set(isOn.get()));
    return Action.of(title, () -> toolBinding.change(command)).checkedWhen(on);
  }

  private Action cycle(String title, ToolOption.Choice<?> choice, String key) {
    return Action.of(
            title,
            () -> {
              toolBinding.change(choice::next);
              context.notices().tell(choice.name() + ": " + Formatting.title(choice.value().get()));
            })
        .withKeys(key);
  }

  private Action beginTransform(String title, TransformMode mode, boolean copying, String key) {
    return Action.of(
            title,
            () -> {
              showHint();
              toolBinding.beginTransform(mode, copying);
            })
        .withKeys(key)
        .enabledWhen(context.editor().hasSelection());
  }

  private Action dropToSurface(String title, boolean leaning, String key) {
    Editor editor = context.editor();
    return Action.of(title, () -> editor.apply(new DropToSurface(editor.targets(), leaning)))
        .withKeys(key)
        .enabledWhen(editor.hasSelection());
  }

  /** The status bar shows a message in place of the hint. */
  private void showHint() {
    context.notices().tell("");
  }
}
