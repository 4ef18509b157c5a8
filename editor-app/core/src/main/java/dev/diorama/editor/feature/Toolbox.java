package dev.diorama.editor.feature;

import dev.diorama.editor.feature.decal.DecalTool;
import dev.diorama.editor.feature.gameplay.VolumeHandles;
import dev.diorama.editor.feature.library.StampTool;
import dev.diorama.editor.feature.lighting.LightTool;
import dev.diorama.editor.feature.material.EyedropperTool;
import dev.diorama.editor.feature.material.TextureBrush;
import dev.diorama.editor.feature.road.CurveTool;
import dev.diorama.editor.feature.rooms.RoomsTool;
import dev.diorama.editor.feature.scatter.Brush;
import dev.diorama.editor.feature.scatter.CoverTool;
import dev.diorama.editor.feature.scatter.EraserTool;
import dev.diorama.editor.feature.scatter.PathTool;
import dev.diorama.editor.feature.scatter.PatternTool;
import dev.diorama.editor.feature.scatter.ScatterBrush;
import dev.diorama.editor.feature.scatter.ScatterOptions;
import dev.diorama.editor.feature.terrain.TerrainTool;
import dev.diorama.editor.feature.tiles.TileBrush;
import dev.diorama.editor.feature.transform.Constraint;
import dev.diorama.editor.feature.transform.GizmoTool;
import dev.diorama.editor.feature.transform.TransformGesture;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.LibraryChoice;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.RulerTool;
import dev.diorama.editor.tool.SelectTool;
import dev.diorama.editor.tool.SurfacePicker;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.tool.ToolController;
import dev.diorama.editor.tool.TransformMode;
import dev.diorama.editor.tool.TransformOptions;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every tool, with the settings that they share. */
public final class Toolbox {
  /** The tools, in the order of the strip. */
  public enum ToolId {
    SELECT,
    MOVE,
    ROTATE,
    SCALE,
    RULER,
    STAMP,
    TILES,
    ROOMS,
    SCATTER_BRUSH,
    ERASER,
    COVER,
    PATH,
    PATTERN,
    TERRAIN,
    CURVE,
    DECAL,
    TEXTURE_BRUSH,
    EYEDROPPER,
    LIGHT
  }

  private final EditSession session;
  private final TransformOptions transformOptions = new TransformOptions();
  private final Map<ToolId, Tool> tools = new EnumMap<>(ToolId.class);
  private final ToolController controller;
  private final LibraryChoice libraryChoice;

  /** {@code models} and {@code images} are the ids of what is chosen in the library. */
  public Toolbox(
      EditSession session,
      CameraController cameraController,
      OptionValue<List<Integer>> models,
      OptionValue<List<Integer>> images) {
    this.session = session;
    libraryChoice = new LibraryChoice(session, models, images);
    ScatterOptions scatterOptions = new ScatterOptions(session, libraryChoice);
    SurfacePicker surfacePicker = new SurfacePicker(cameraController, transformOptions);
    Brush brush =
        new Brush(session, surfacePicker, scatterOptions.sizedOption(across -> 2 * across));
    for (ToolId id : ToolId.values()) {
      tools.put(
          id,
          switch (id) {
            case SELECT -> new VolumeHandles(session, transformOptions, new SelectTool(session));
            case RULER -> new RulerTool(session, transformOptions, surfacePicker);
            case MOVE ->
                new VolumeHandles(
                    session,
                    transformOptions,
                    new GizmoTool(session, transformOptions, TransformMode.MOVE));
            case ROTATE -> new GizmoTool(session, transformOptions, TransformMode.ROTATE);
            case SCALE -> new GizmoTool(session, transformOptions, TransformMode.SCALE);
            case STAMP -> new StampTool(session, libraryChoice, transformOptions, surfacePicker);
            case TILES -> new TileBrush(session, libraryChoice);
            case ROOMS -> new RoomsTool(session, libraryChoice);
            case SCATTER_BRUSH -> new ScatterBrush(session, scatterOptions, brush);
            case LIGHT -> new LightTool(session, surfacePicker);
            case ERASER -> new EraserTool(brush);
            case COVER -> new CoverTool(session, scatterOptions, () -> activate(ToolId.MOVE));
            case PATH -> new PathTool(session, scatterOptions, transformOptions, surfacePicker);
            case PATTERN ->
                new PatternTool(session, scatterOptions, transformOptions, surfacePicker);
            case TERRAIN -> new TerrainTool(session, cameraController);
            case CURVE -> new CurveTool(session, libraryChoice, cameraController);
            case DECAL -> new DecalTool(session, libraryChoice, surfacePicker);
            case TEXTURE_BRUSH -> new TextureBrush(session, libraryChoice);
            case EYEDROPPER ->
                new EyedropperTool(session, libraryChoice, () -> activate(ToolId.TEXTURE_BRUSH));
          });
    }
    controller = new ToolController(session, tool(ToolId.MOVE));
  }

  public LibraryChoice libraryChoice() {
    return libraryChoice;
  }

  public ToolController controller() {
    return controller;
  }

  public TransformOptions transformOptions() {
    return transformOptions;
  }

  public KeptOptions keptOptions() {
    return new KeptOptions(tools);
  }

  public void activate(ToolId id) {
    controller.activate(tool(id));
  }

  public boolean isActive(ToolId id) {
    return controller.tool().equals(tool(id));
  }

  /** Whether the active tool is used together with the library, unlike selecting and the gizmos. */
  public boolean usesLibrary() {
    return Stream.of(ToolId.SELECT, ToolId.MOVE, ToolId.ROTATE, ToolId.SCALE, ToolId.LIGHT)
        .noneMatch(this::isActive);
  }

  private Tool tool(ToolId id) {
    return Objects.requireNonNull(tools.get(id));
  }

  /**
   * Lets the selection, or a copy of it, follow the pointer and the keys with no button held.
   *
   * @param from where the pointer is, if that is known
   */
  public void beginTransform(
      TransformMode mode, boolean copying, Projection view, @Nullable Pointer from) {
    controller.cancel();
    controller.begin(
        new TransformGesture(
            session, transformOptions, mode, Constraint.FREE, view, from, copying));
  }
}
