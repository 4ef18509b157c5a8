package dev.diorama.editor.ui.tools;

import dev.diorama.editor.edit.DropToSurface;
import dev.diorama.editor.tool.KeptOptions;
import dev.diorama.editor.tool.ToolOption;
import dev.diorama.editor.tool.Toolbox;
import dev.diorama.editor.tool.Toolbox.Name;
import dev.diorama.editor.tool.TransformMode;
import dev.diorama.editor.tool.TransformOptions;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Editor;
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
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.material2.Material2OutlinedAL;
import org.kordamp.ikonli.material2.Material2OutlinedMZ;

/** The commands that take a tool, begin a transform, or change the pivot and the snapping. */
public final class ToolCommands {
  private final WindowContext desk;
  private final ToolBinding tooling;
  private final Toolbox toolbox;
  private final List<List<Action>> tools;

  public ToolCommands(WindowContext desk, ToolBinding tooling, SavedProperties remembered) {
    this.desk = desk;
    this.tooling = tooling;
    toolbox = tooling.toolbox();
    KeptOptions options = toolbox.keptOptions();
    StringProperty kept = remembered.text("tool-options");
    options.restore(kept.get());
    // Only a change is written, so that a start leaves another window's choices alone.
    StringProperty now = new SimpleStringProperty(options.text());
    now.subscribe((_, text) -> kept.set(text));
    tooling.onChange(() -> now.set(options.text()));
    tools =
        List.of(
            List.of(
                tool(Name.SELECT, "Select", Material2OutlinedAL.HIGHLIGHT_ALT, "Q"),
                tool(Name.MOVE, "Move gizmo", Material2OutlinedMZ.OPEN_WITH, "W"),
                tool(Name.ROTATE, "Rotate gizmo", Material2OutlinedMZ.ROTATE_RIGHT, "E"),
                tool(Name.SCALE, "Scale gizmo", Material2OutlinedMZ.OPEN_IN_FULL, "T")),
            List.of(
                tool(Name.STAMP, "Stamp", Material2OutlinedAL.ADD_LOCATION, "P"),
                tool(Name.TILES, "Tile brush", Material2OutlinedAL.GRID_ON, "B")),
            List.of(
                tool(Name.SCATTER_BRUSH, "Scatter brush", Material2OutlinedAL.GRAIN, "C"),
                tool(
                    Name.ERASER,
                    "Scatter eraser",
                    Material2OutlinedAL.CLEANING_SERVICES,
                    "Shift+C"),
                tool(Name.COVER, "Scatter over surfaces", Material2OutlinedAL.GRASS, "O"),
                tool(Name.PATH, "Scatter along a path", Material2OutlinedMZ.TIMELINE, "L"),
                tool(Name.PATTERN, "Line, grid or ring", Material2OutlinedAL.APPS, "Shift+L")),
            List.of(
                tool(Name.TEXTURE_BRUSH, "Texture brush", Material2OutlinedAL.FORMAT_PAINT, "K"),
                tool(Name.EYEDROPPER, "Eyedropper", Material2OutlinedAL.COLORIZE, "I")));
  }

  /** One for each tool, in groups. */
  public List<List<Action>> tools() {
    return tools;
  }

  public List<List<Action>> transforms() {
    TransformOptions guides = toolbox.guides();
    return List.of(
        List.of(
            grab("Move", TransformMode.MOVE, false, "G"),
            grab("Rotate", TransformMode.ROTATE, false, "R"),
            grab("Scale", TransformMode.SCALE, false, "S"),
            grab("Duplicate and move", TransformMode.MOVE, true, "Shift+D")),
        List.of(
            settle("Drop on the surface below", false, "Page Down"),
            settle("Drop and lean with the surface", true, "Shift+Page Down")),
        List.of(
            toggle(guides.localAxes(), "Comma"),
            cycle("Next pivot", guides.pivotChoice(), "Period"),
            toggle(guides.snap(), "Y"),
            cycle("Next snap target", guides.snapTarget(), "Shift+Y")));
  }

  /** The viewport with the strip at its left and the options over it. */
  public Region around(Region viewport) {
    VBox strip = Controls.styled(new VBox(), "tool-strip");
    for (List<Action> group : tools) {
      strip
          .getChildren()
          .add(
              Controls.styled(
                  new VBox(group.stream().map(Action::iconButton).toArray(Node[]::new)), "group"));
    }
    strip.setMinHeight(0);
    BorderPane frame =
        new BorderPane(
            viewport, new OptionsBar(desk, tooling, this::title).node(), null, null, strip);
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

  private Action tool(Name name, String title, Ikon icon, String key) {
    return checked(
            title,
            () -> toolbox.holds(name),
            () -> {
              desk.focusViewport().run();
              showHint();
              toolbox.take(name);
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
    tooling.onChange(() -> on.set(isOn.get()));
    return Action.of(title, () -> tooling.change(command)).showing(on);
  }

  private Action cycle(String title, ToolOption.Choice<?> choice, String key) {
    return Action.of(
            title,
            () -> {
              tooling.change(choice::next);
              desk.notices().tell(choice.name() + ": " + OptionsBar.title(choice.value().get()));
            })
        .withKeys(key);
  }

  private Action grab(String title, TransformMode motion, boolean copying, String key) {
    return Action.of(
            title,
            () -> {
              showHint();
              tooling.grab(motion, copying);
            })
        .withKeys(key)
        .when(desk.editor().hasSelection());
  }

  private Action settle(String title, boolean leaning, String key) {
    Editor editor = desk.editor();
    return Action.of(title, () -> editor.apply(new DropToSurface(editor.bench().index(), leaning)))
        .withKeys(key)
        .when(editor.hasSelection());
  }

  /** The status bar shows news in place of the hint. */
  private void showHint() {
    desk.notices().tell("");
  }
}
