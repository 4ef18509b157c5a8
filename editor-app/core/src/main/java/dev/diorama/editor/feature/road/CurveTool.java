package dev.diorama.editor.feature.road;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Sequence;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.CurvePoint;
import dev.diorama.editor.feature.scatter.AddFence;
import dev.diorama.editor.feature.scatter.ScatterLayout;
import dev.diorama.editor.feature.scatter.Scattering;
import dev.diorama.editor.feature.terrain.TerrainPoint;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.tool.CameraController;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.LibraryChoice;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.OverlayShape;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.tool.ToolController;
import dev.diorama.editor.tool.ToolOption;
import dev.diorama.editor.tool.ViewState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Draws roads, lakes, fences and areas point by point, and edits the points of existing ones. */
public final class CurveTool implements Tool {
  /** What a new curve becomes. */
  public enum CurveKind {
    ROAD,
    LAKE,
    FENCE,
    AREA
  }

  /** In metres. */
  private static final double POST_INTERVAL = 15;

  private final EditSession session;
  private final LibraryChoice libraryChoice;
  private final CameraController camera;
  private final CurveEditor editor;
  private final ToolOption.Choice<CurveKind> kind;
  private final OptionValue<Double> roadWidth = OptionValue.of(5.0);
  private final List<Vector3dc> points = new ArrayList<>();

  /** The first terrain that a new curve's points were put on. */
  private int terrain = -1;

  public CurveTool(EditSession session, LibraryChoice libraryChoice, CameraController camera) {
    this.session = session;
    this.libraryChoice = libraryChoice;
    this.camera = camera;
    editor = new CurveEditor(session);
    kind = new ToolOption.Choice<>("Draw", session.documentOption(CurveKind.ROAD));
  }

  @Override
  public String hint() {
    return !points.isEmpty()
        ? "Click: a point    Click the first: close    Enter, or the last again: done    Backspace: take one back"
        : kind.value().get() == CurveKind.FENCE && libraryChoice.model().isEmpty()
            ? "Choose the fence's model in the library."
            : "Click: begin a curve    R: next kind    Drag a square: move or add a point    Ctrl+click one: delete it    Shift+click: lengthen";
  }

  @Override
  public List<ToolOption> options() {
    return List.of(
        kind,
        new ToolOption.Amount(
            "Width", OptionValue.of(this::width, this::setWidth), 0.01, Curve.WIDEST),
        new ToolOption.Amount(
            "Bank", ofActivePoint(CurvePoint::bank, CurvePoint::withBank, 0.0), -45, 45),
        new ToolOption.Switch(
            "Corner", ofActivePoint(CurvePoint::sharp, CurvePoint::withSharp, false)),
        new ToolOption.PushButton("Add fence", () -> session.apply(fence(selectedCurve(), null))),
        new ToolOption.PushButton(
            "Add posts", () -> session.apply(fence(selectedCurve(), POST_INTERVAL))));
  }

  /** That of the active point, or with none that of the next road. */
  private double width() {
    return editor.activeWidth().orElseGet(roadWidth::get);
  }

  private void setWidth(double width) {
    if (editor.active().isPresent()) {
      editor.changeActive(point -> point.withWidth(width));
    } else {
      roadWidth.set(width);
    }
  }

  private <T> OptionValue<T> ofActivePoint(
      Function<CurvePoint, T> read, BiFunction<CurvePoint, T, CurvePoint> with, T otherwise) {
    return OptionValue.of(
        () -> editor.active().map(read).orElse(otherwise),
        value -> editor.changeActive(point -> with.apply(point, value)));
  }

  private int selectedCurve() {
    int node = session.selection().active();
    if (node < 0 || !Curve.COMPONENT.has(session.document(), node)) {
      throw new Refusal("Select a road or a curve first, by clicking one of its points.");
    }
    return node;
  }

  private AddFence fence(int curve, @Nullable Double every) {
    if (libraryChoice.model().isEmpty()) {
      throw new Refusal(LibraryChoice.NO_MODEL);
    }
    return new AddFence(
        "",
        libraryChoice.models().stream()
            .map(model -> new Scattering.Choice(model.root(), 1))
            .toList(),
        curve,
        every == null ? null : ScatterLayout.Side.RIGHT,
        null,
        every,
        1);
  }

  @Override
  public Gesture press(Pointer pointer) {
    Optional<Gesture> editing = points.isEmpty() ? editor.press(pointer) : Optional.empty();
    if (editing.isPresent()) {
      return editing.get();
    }
    boolean closes = points.size() > 2 && isOn(points.getFirst(), pointer);
    if (closes || (!points.isEmpty() && isOn(points.getLast(), pointer))) {
      finish(closes);
    } else {
      Optional<TerrainPoint> hit =
          TerrainPoint.along(session.world(), pointer.ray(), session.context());
      if (points.isEmpty() || terrain < 0) {
        terrain = hit.map(TerrainPoint::node).orElse(-1);
      }
      points.add(under(session.world(), pointer));
      session.history().select(Selection.EMPTY);
    }
    return Gesture.NONE;
  }

  private Vector3d under(World world, Pointer pointer) {
    return TerrainPoint.along(world, pointer.ray(), session.context())
        .map(TerrainPoint::inWorld)
        .orElseGet(() -> camera.ground(pointer.ray()));
  }

  private static boolean isOn(Vector3dc point, Pointer pointer) {
    return pointer.distanceTo(point) <= CurveEditor.PICK_DISTANCE;
  }

  private Curve curve(List<Vector3dc> through, boolean closes) {
    CurveKind chosen = kind.value().get();
    return new Curve(
        through.stream().map(at -> new CurvePoint(CurveEditor.plan(at), 0, 0, false)).toList(),
        chosen == CurveKind.ROAD ? roadWidth.get() : 0,
        closes || chosen == CurveKind.LAKE || chosen == CurveKind.AREA,
        terrain);
  }

  private void finish(boolean closes) {
    if (points.size() > 1) {
      Curve curve = curve(points, closes);
      AddCurve plain = new AddCurve("", terrain, curve.points(), curve.closed());
      session
          .history()
          .apply(
              switch (kind.value().get()) {
                case ROAD -> new AddRoad("", terrain, curve.points(), curve.width(), closes, -1);
                case LAKE -> new AddLake("", terrain, curve.points());
                case AREA -> plain;
                // The curve takes the next row.
                case FENCE ->
                    new Sequence(
                        "Add fence",
                        List.of(plain, fence(session.document().nodes().size(), null)));
              });
    }
    var _ = reset();
  }

  @Override
  public List<OverlayShape> overlay(ViewState viewState) {
    if (points.isEmpty()) {
      return editor.overlay(viewState);
    }
    Pointer hover = viewState.hover();
    Projection view = viewState.view();
    boolean closes = hover != null && points.size() > 2 && isOn(points.getFirst(), hover);
    List<Vector3dc> through =
        Stream.concat(
                points.stream(),
                Stream.ofNullable(hover)
                    .filter(_ -> !closes)
                    .filter(at -> !isOn(points.getLast(), at))
                    .map(at -> under(viewState.world(), at)))
            .toList();
    Stream<OverlayShape> outline =
        through.size() < 2
            ? Stream.empty()
            : CurveView.of(
                    viewState.world(), curve(through, closes), new Matrix4x3d(), session.context())
                .outline(view, OverlayShape.Colour.ADDING);
    return Stream.concat(outline, OverlayShape.dots(OverlayShape.Colour.ADDING, view, points, 3.5))
        .toList();
  }

  @Override
  public boolean type(char key) {
    switch (key) {
      case ToolController.ENTER -> finish(false);
      case 'r' -> kind.next();
      case ToolController.BACKSPACE -> {
        if (points.isEmpty()) {
          editor.removeActive();
        } else {
          points.removeLast();
        }
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean reset() {
    boolean any = !points.isEmpty();
    points.clear();
    return any;
  }
}
