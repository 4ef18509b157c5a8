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

  private final Workbench bench;
  private final Guides guides = new Guides();
  private final Map<Name, Tool> tools = new EnumMap<>(Name.class);
  private final Hand hand;

  /** {@code models} and {@code images} are the ids of what is chosen in the library. */
  public Toolbox(
      Workbench bench,
      Navigator navigator,
      Value<List<Integer>> models,
      Value<List<Integer>> images) {
    this.bench = bench;
    Palette palette = new Palette(bench, models, images);
    Sowing sowing = new Sowing(bench, palette);
    Terrain terrain = new Terrain(navigator, guides);
    Brush brush = new Brush(bench, terrain, sowing.fitted(across -> 2 * across));
    for (Name name : Name.values()) {
      tools.put(
          name,
          switch (name) {
            case SELECT -> new SelectTool(bench);
            case MOVE -> new GizmoTool(bench, guides, Motion.MOVE);
            case ROTATE -> new GizmoTool(bench, guides, Motion.ROTATE);
            case SCALE -> new GizmoTool(bench, guides, Motion.SCALE);
            case STAMP -> new Stamp(bench, palette, guides, terrain);
            case TILES -> new TileBrush(bench, palette);
            case SCATTER_BRUSH -> new ScatterBrush(bench, sowing, brush);
            case ERASER -> new Eraser(brush);
            case COVER -> new CoverTool(bench, sowing, () -> take(Name.MOVE));
            case PATH -> new PathTool(bench, sowing, guides, terrain);
            case PATTERN -> new PatternTool(bench, sowing, guides, terrain);
            case TEXTURE_BRUSH -> new TextureBrush(bench, palette);
            case EYEDROPPER -> new Eyedropper(bench, palette, () -> take(Name.TEXTURE_BRUSH));
          });
    }
    hand = new Hand(bench, tool(Name.MOVE));
  }

  public Hand hand() {
    return hand;
  }

  public Guides guides() {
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
  public void grab(Motion motion, boolean copying, Projection view, @Nullable Pointer from) {
    hand.cancel();
    hand.begin(new Transforming(bench, guides, motion, Constraint.FREE, view, from, copying));
  }
}
