package dev.diorama.editor.feature.terrain;

import dev.diorama.assets.Decimals;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.tool.EditGesture;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.OverlayShape;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.tool.ToolOption;
import dev.diorama.editor.tool.ViewState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Sculpts and paints the terrain under the pointer. */
public final class TerrainTool implements Tool {
  /** What a stroke does. */
  enum TerrainBrush {
    RAISE,
    LOWER,
    SMOOTH,
    FLATTEN,
    RAMP,
    ROUGHEN,
    PAINT
  }

  private static final double GROWTH = 1.25;

  /** The distance between touches, in radii. */
  private static final double SPACING = 0.25;

  private static final int MAX_DABS_PER_MOVE = 64;

  private final EditSession session;
  private final CameraController camera;
  private final ToolOption.Choice<TerrainBrush> brush;
  private final ToolOption.Amount radius =
      new ToolOption.Amount("Radius", OptionValue.of(20.0), 0.01, 2000);
  private final ToolOption.Amount strength =
      new ToolOption.Amount("Strength", OptionValue.of(0.5), 0.01, 1);
  private final ToolOption.Amount layer =
      new ToolOption.Amount("Layer", OptionValue.of(3.0), 1, Layer.MAX_COUNT);

  public TerrainTool(EditSession session, CameraController camera) {
    this.session = session;
    this.camera = camera;
    brush = new ToolOption.Choice<>("Brush", session.documentOption(TerrainBrush.RAISE));
  }

  @Override
  public String hint() {
    if (Terrain.all(session.world()).findAny().isEmpty()) {
      return "There is no terrain yet. Add one with a button above, or from a heightmap in the Tools menu.";
    }
    return switch (brush.value().get()) {
          case RAISE -> "Drag: raise    Ctrl: lower";
          case LOWER -> "Drag: lower    Ctrl: raise";
          case SMOOTH -> "Drag: smooth";
          case FLATTEN -> "Drag: level to the height where you began";
          case RAMP -> "Drag from one end of the ramp to the other";
          case ROUGHEN -> "Drag: roughen";
          case PAINT -> "Drag: paint the layer    Ctrl: erase paint";
        }
        + "    Shift: smooth    R: next brush    [ and ]: radius";
  }

  @Override
  public List<ToolOption> options() {
    return List.of(
        brush,
        radius,
        strength,
        layer,
        new ToolOption.PushButton("Add flat", () -> add(0)),
        new ToolOption.PushButton("Add hills", () -> add(120)));
  }

  @Override
  public boolean isRelevant(ToolOption option) {
    return !option.equals(layer) || brush.value().get() == TerrainBrush.PAINT;
  }

  private void add(double hills) {
    session.history().apply(AddTerrain.withHills(256, hills, session.document().serial()).change());
    camera.reset(session.focus().grown(-30, 0), 1.5);
  }

  @Override
  public boolean type(char key) {
    switch (key) {
      case '[' -> radius.set(Decimals.rounded(radius.value().get() / GROWTH));
      case ']' -> radius.set(Decimals.rounded(radius.value().get() * GROWTH));
      case 'r' -> brush.next();
      default -> {
        return false;
      }
    }
    return true;
  }

  private Optional<TerrainPoint> under(World world, @Nullable Pointer pointer) {
    return pointer == null
        ? Optional.empty()
        : TerrainPoint.along(world, pointer.ray(), session.context())
            .filter(hit -> !world.isLocked(hit.node()));
  }

  @Override
  public List<OverlayShape> overlay(ViewState viewState) {
    return under(viewState.world(), viewState.hover()).stream()
        .flatMap(hit -> ring(hit.ground(), hit, viewState.view()))
        .toList();
  }

  private Stream<OverlayShape> ring(Ground ground, TerrainPoint hit, Projection view) {
    List<Vector3d> circle = OverlayShape.circle(radius.value().get());
    circle.forEach(point ->
        hit.toWorld()
            .transformPosition(
                point.add(hit.point()).setComponent(1, ground.height(point.x, point.z))));
    return OverlayShape.inWorld(OverlayShape.Style.LINE, OverlayShape.Colour.PLAIN, view, circle);
  }

  @Override
  public Gesture press(Pointer pointer) {
    TerrainBrush used = brushFor(pointer);
    return under(session.world(), pointer)
        .<Gesture>map(start ->
            new BrushStroke(
                start, used, pointer.control() ? 0 : (int) Math.round(layer.value().get())))
        .orElse(Gesture.NONE);
  }

  /** Shift smooths, and Control swaps raising and lowering. */
  private TerrainBrush brushFor(Pointer pointer) {
    TerrainBrush chosen = pointer.shift() ? TerrainBrush.SMOOTH : brush.value().get();
    return switch (chosen) {
      case RAISE -> pointer.control() ? TerrainBrush.LOWER : chosen;
      case LOWER -> pointer.control() ? TerrainBrush.RAISE : chosen;
      default -> chosen;
    };
  }

  /** It picks the ground as it was at the press, so the brush does not climb what it raises. */
  private final class BrushStroke extends EditGesture {
    private final TerrainPoint start;
    private final TerrainBrush used;
    private final int painted;
    private final List<Vector2dc> touches = new ArrayList<>();
    private TerrainPoint last;

    BrushStroke(TerrainPoint start, TerrainBrush used, int painted) {
      super(session);
      this.start = start;
      this.used = used;
      this.painted = painted;
      last = start;
    }

    @Override
    public void move(Pointer pointer) {
      last = start.next(pointer.ray()).orElse(last);
      if (used == TerrainBrush.RAMP) {
        show(edit(List.of(start.plan(), last.plan())));
        return;
      }
      int known = touches.size();
      Vector2dc to = last.plan();
      if (touches.isEmpty()) {
        touches.add(to);
      }
      Vector2dc from = touches.getLast();
      int steps =
          (int) Math.min(from.distance(to) / (SPACING * radius.value().get()), MAX_DABS_PER_MOVE);
      for (int step = 1; step <= steps; step++) {
        touches.add(
            from.lerp(to, step / (double) steps, new Vector2d()).mul(100).round().div(100, 100));
      }
      if (touches.size() > known) {
        extend(edit(touches), edit(touches.subList(known, touches.size())));
      }
    }

    private Edit edit(List<Vector2dc> points) {
      return used == TerrainBrush.PAINT
          ? new PaintTerrain(
              start.node(),
              painted,
              List.copyOf(points),
              radius.value().get(),
              strength.value().get())
          : new Sculpt(
              start.node(),
              Sculpt.Stroke.valueOf(used.name()),
              List.copyOf(points),
              radius.value().get(),
              strength.value().get(),
              used == TerrainBrush.FLATTEN ? start.point().y() : null);
    }

    @Override
    public Optional<List<OverlayShape>> overlay(ViewState viewState) {
      Ground now =
          Terrain.COMPONENT.has(viewState.world().document(), start.node())
              ? Ground.of(viewState.world(), start.node(), session.context())
              : start.ground();
      return Optional.of(ring(now, last, viewState.view()).toList());
    }
  }
}
