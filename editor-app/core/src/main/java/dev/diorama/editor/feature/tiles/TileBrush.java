package dev.diorama.editor.feature.tiles;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.SetField;
import dev.diorama.editor.feature.tiles.TileGrid.Cell;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.Ray;
import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.tool.EditGesture;
import dev.diorama.editor.tool.EditSession;
import dev.diorama.editor.tool.Gesture;
import dev.diorama.editor.tool.LibraryChoice;
import dev.diorama.editor.tool.OptionValue;
import dev.diorama.editor.tool.OverlayShape;
import dev.diorama.editor.tool.Pointer;
import dev.diorama.editor.tool.Tool;
import dev.diorama.editor.tool.ToolOption;
import dev.diorama.editor.tool.ViewState;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Paints, fills and erases the cells of the document's grid. */
public final class TileBrush implements Tool {
  /** The grid is drawn this many cells around the pointer. */
  private static final int DRAWN_CELLS = 5;

  /** Cells of fewer pixels, as at the horizon, cannot be aimed at. */
  private static final double MIN_CELL_PIXELS = 0.25;

  enum TileMode {
    PAINT,
    FILL,
    ERASE
  }

  private final EditSession session;
  private final LibraryChoice libraryChoice;
  private final OptionValue<TileMode> mode;
  private final OptionValue<PaintTiles.Layer> layer = OptionValue.of(PaintTiles.Layer.AUTO);
  private final OptionValue<Boolean> connecting = OptionValue.of(true);
  private int turns;

  public TileBrush(EditSession session, LibraryChoice libraryChoice) {
    this.session = session;
    this.libraryChoice = libraryChoice;
    mode = session.documentOption(TileMode.PAINT);
  }

  @Override
  public String hint() {
    if (mode.get() == TileMode.ERASE) {
      return "Drag: erase tiles    Shift+drag: a rectangle    + and -: height";
    }
    List<LibraryModel> models = libraryChoice.models();
    return models.isEmpty()
        ? LibraryChoice.NO_MODEL
        : "Drag: paint %s    Shift+drag: fill    Ctrl: erase    R: turn    [ and ]: other model    + and -: height"
            .formatted(
                models.size() == 1
                    ? models.getFirst().name()
                    : "a mix of " + models.size() + " models");
  }

  @Override
  public List<ToolOption> options() {
    return List.of(
        new ToolOption.Choice<>("Mode", mode),
        new ToolOption.Choice<>("Layer", layer),
        new ToolOption.Switch("Connect", connecting),
        new ToolOption.Choice<>(
            "Cells", OptionValue.of(() -> grid().shape(), shape -> set("shape", shape))),
        ToolOption.Amount.positive("Cell size", OptionValue.of(() -> grid().size(), this::setSize)),
        new ToolOption.PushButton(
            "Fit the model",
            () -> setSize(Math.min(libraryChoice.size().x(), libraryChoice.size().z()))),
        ToolOption.Amount.signed("Height", OptionValue.of(() -> grid().height(), this::setHeight)));
  }

  private TileGrid grid() {
    return TileGrid.of(session.document());
  }

  private void setSize(double size) {
    set("size", size);
  }

  private void setHeight(double height) {
    set("height", height);
  }

  private <T> void set(String name, T value) {
    session.apply(
        Field.<T>named("tiles." + name, TilesFeature.fields()).set(SetField.PROJECT, value));
  }

  @Override
  public boolean type(char key) {
    switch (key) {
      case 'r' -> turns = (turns + 1) % 12;
      case '+', '=' -> setHeight(grid().height() + grid().size());
      case '-' -> setHeight(grid().height() - grid().size());
      default -> {
        return libraryChoice.type(key);
      }
    }
    return true;
  }

  @Override
  public Optional<Edit> preview(@Nullable Pointer hover) {
    return hover == null || erases(hover)
        ? Optional.empty()
        : onPlane(hover).flatMap(point -> painting(List.of(grid().cellAt(point)), false));
  }

  @Override
  public Gesture press(Pointer pointer) {
    return onPlane(pointer)
        .<Gesture>map(point -> new TileStroke(pointer, point))
        .orElse(Gesture.NONE);
  }

  @Override
  public List<OverlayShape> overlay(ViewState viewState) {
    Pointer hover = viewState.hover();
    Optional<Vector3d> point = onPlane(hover == null ? Pointer.atCentre(viewState.view()) : hover);
    if (point.isEmpty()) {
      return List.of();
    }
    TileGrid grid = grid();
    Cell middle = grid.cellAt(point.get());
    Stream<OverlayShape> around =
        grid
            .rectangle(
                new Cell(middle.along() - DRAWN_CELLS, middle.row() - DRAWN_CELLS),
                new Cell(middle.along() + DRAWN_CELLS, middle.row() + DRAWN_CELLS))
            .stream()
            .filter(cell ->
                grid.centre(cell).distance(grid.centre(middle)) < (DRAWN_CELLS - 0.4) * grid.size())
            .flatMap(cell ->
                OverlayShape.inWorld(
                    OverlayShape.Style.AREA,
                    OverlayShape.Colour.FAINT,
                    viewState.view(),
                    grid.outline(cell)));
    Stream<OverlayShape> aimed =
        hover == null
            ? Stream.empty()
            : OverlayShape.inWorld(
                OverlayShape.Style.AREA,
                erases(hover) ? OverlayShape.Colour.ERASING : OverlayShape.Colour.ADDING,
                viewState.view(),
                grid.outline(middle));
    return Stream.concat(around, aimed).toList();
  }

  private boolean erases(Pointer pointer) {
    return mode.get() == TileMode.ERASE || pointer.control();
  }

  private Optional<Vector3d> onPlane(Pointer pointer) {
    TileGrid grid = grid();
    Ray ray = pointer.ray();
    Projection view = pointer.view();
    return ray.onPlane(new Vector3d(0, grid.height(), 0), Axis.Y.direction())
        .filter(point ->
            grid.size() * Math.abs(ray.direction().y())
                > MIN_CELL_PIXELS * view.pixelSize(view.depth(point)));
  }

  private Optional<Edit> painting(List<Cell> cells, boolean erasing) {
    Ids models =
        erasing ? Ids.EMPTY : Ids.of(libraryChoice.models().stream().mapToInt(LibraryModel::root));
    double turn = Math.rint(Math.toDegrees(turns * grid().turnStep()));
    return erasing || !models.isEmpty()
        ? Optional.of(new PaintTiles(cells, models, turn, layer.get(), connecting.get()))
        : Optional.empty();
  }

  private final class TileStroke extends EditGesture {
    private final TileGrid grid = grid();
    private final Set<Cell> crossed = new LinkedHashSet<>();
    private final boolean filling;
    private final boolean erasing;
    private final Cell first;
    private Vector3dc last;

    TileStroke(Pointer pointer, Vector3dc start) {
      super(session);
      filling = mode.get() == TileMode.FILL || pointer.shift();
      erasing = erases(pointer);
      first = grid.cellAt(start);
      last = start;
    }

    @Override
    public void move(Pointer pointer) {
      onPlane(pointer).flatMap(point -> painting(cellsUpTo(point), erasing)).ifPresent(this::show);
    }

    private List<Cell> cellsUpTo(Vector3dc point) {
      if (filling) {
        return grid.rectangle(first, grid.cellAt(point));
      }
      crossed.addAll(grid.line(last, point));
      last = point;
      return List.copyOf(crossed);
    }
  }
}
