package dev.diorama.editor.tool;

import dev.diorama.editor.spatial.Projection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every tool, with the settings that they share. */
public final class Toolbox {
  /** The tools, in the order of the strip. */
  public enum Name {
    SELECT,
    MOVE,
    ROTATE,
    SCALE,
    STAMP,
    TILES,
    SCATTER_BRUSH,
    ERASER,
    COVER,
    PATH,
    PATTERN,
    TEXTURE_BRUSH,
    EYEDROPPER
  }

  private final EditSession bench;
  private final TransformOptions guides = new TransformOptions();
  private final Map<Name, Tool> tools = new EnumMap<>(Name.class);
  private final ToolController hand;

  /** {@code models} and {@code images} are the ids of what is chosen in the library. */
  public Toolbox(
      EditSession bench,
      CameraController navigator,
      OptionValue<List<Integer>> models,
      OptionValue<List<Integer>> images) {
    this.bench = bench;
    LibraryChoice palette = new LibraryChoice(bench, models, images);
    ScatterOptions sowing = new ScatterOptions(bench, palette);
    SurfacePicker terrain = new SurfacePicker(navigator, guides);
    Brush brush = new Brush(bench, terrain, sowing.fitted(across -> 2 * across));
    for (Name name : Name.values()) {
      tools.put(
          name,
          switch (name) {
            case SELECT -> new SelectTool(bench);
            case MOVE -> new GizmoTool(bench, guides, TransformMode.MOVE);
            case ROTATE -> new GizmoTool(bench, guides, TransformMode.ROTATE);
            case SCALE -> new GizmoTool(bench, guides, TransformMode.SCALE);
            case STAMP -> new StampTool(bench, palette, guides, terrain);
            case TILES -> new TileBrush(bench, palette);
            case SCATTER_BRUSH -> new ScatterBrush(bench, sowing, brush);
            case ERASER -> new EraserTool(brush);
            case COVER -> new CoverTool(bench, sowing, () -> take(Name.MOVE));
            case PATH -> new PathTool(bench, sowing, guides, terrain);
            case PATTERN -> new PatternTool(bench, sowing, guides, terrain);
            case TEXTURE_BRUSH -> new TextureBrush(bench, palette);
            case EYEDROPPER -> new EyedropperTool(bench, palette, () -> take(Name.TEXTURE_BRUSH));
          });
    }
    hand = new ToolController(bench, tool(Name.MOVE));
  }

  public ToolController hand() {
    return hand;
  }

  public TransformOptions guides() {
    return guides;
  }

  public KeptOptions keptOptions() {
    return new KeptOptions(tools);
  }

  public void take(Name name) {
    hand.take(tool(name));
  }

  public boolean holds(Name name) {
    return hand.tool().equals(tool(name));
  }

  /** Whether the tool in hand works with what is chosen in the library. */
  public boolean usesLibrary() {
    return Stream.of(Name.SELECT, Name.MOVE, Name.ROTATE, Name.SCALE).noneMatch(this::holds);
  }

  private Tool tool(Name name) {
    return Objects.requireNonNull(tools.get(name));
  }

  /**
   * Lets the selection, or a copy of it, follow the pointer and the keys with no button held.
   *
   * @param from where the pointer is, if that is known
   */
  public void grab(TransformMode motion, boolean copying, Projection view, @Nullable Pointer from) {
    hand.cancel();
    hand.begin(new TransformGesture(bench, guides, motion, Constraint.FREE, view, from, copying));
  }
}
