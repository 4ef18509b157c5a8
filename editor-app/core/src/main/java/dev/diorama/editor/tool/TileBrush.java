package dev.diorama.editor.tool;

import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.TileGrid;
import dev.diorama.editor.document.TileGrid.Cell;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.PaintTiles;
import dev.diorama.editor.edit.SetPreference;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.spatial.Ray;
import dev.diorama.editor.spatial.World;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Paints, fills and erases the cells of the document's grid. */
final class TileBrush implements Tool {
  /** The grid is drawn this many cells around the pointer. */
  private static final int DRAWN_REACH = 5;

  /** Cells of fewer pixels, as at the horizon, cannot be aimed at. */
  private static final double LEAST_CELL_PIXELS = 0.25;

  enum Mode {
    PAINT,
    FILL,
    ERASE
  }

  private final EditSession bench;
  private final LibraryChoice palette;
  private final OptionValue<Mode> mode = OptionValue.of(Mode.PAINT);
  private int turns;

  TileBrush(EditSession bench, LibraryChoice palette) {
    this.bench = bench;
    this.palette = palette;
  }

  @Override
  public String hint() {
    return mode.get() == Mode.ERASE
        ? "Drag: erase tiles    Shift+drag: a rectangle    + and -: height"
        : palette
            .model()
            .map(model ->
                "Drag: paint %s    Shift+drag: fill    Ctrl: erase    R: turn    [ and ]: other model    + and -: height"
                    .formatted(model.name()))
            .orElse(LibraryChoice.NO_MODEL);
  }

  @Override
  public List<ToolOption> options() {
    return List.of(
        new ToolOption.Choice<>("Mode", mode),
        new ToolOption.Choice<>(
            "Cells",
            OptionValue.of(
                () -> grid().shape(),
                shape -> setGrid(new TileGrid(shape, grid().size(), grid().height())))),
        ToolOption.Amount.positive("Cell size", OptionValue.of(() -> grid().size(), this::setSize)),
        new ToolOption.Command(
            "Fit the model", () -> setSize(Math.min(palette.size().x(), palette.size().z()))),
        ToolOption.Amount.signed("Height", OptionValue.of(() -> grid().height(), this::setHeight)));
  }

  private TileGrid grid() {
    return TileGrid.of(bench.document());
  }

  private void setSize(double size) {
    setGrid(new TileGrid(grid().shape(), size, grid().height()));
  }

  private void setHeight(double height) {
    setGrid(new TileGrid(grid().shape(), grid().size(), height));
  }

  private void setGrid(TileGrid grid) {
    if (!grid.equals(grid())) {
      bench
          .history()
          .apply(new SetPreference("Change tile grid", TileGrid.PREFERENCE, grid.json()));
    }
  }

  @Override
  public boolean type(char key) {
    switch (key) {
      case 'r' -> turns = (turns + 1) % 12;
      case '+', '=' -> setHeight(grid().height() + grid().size());
      case '-' -> setHeight(grid().height() - grid().size());
      default -> {
        return palette.type(key);
      }
    }
    return true;
  }

  @Override
  public Optional<Edit> ghost(@Nullable Pointer hover) {
    return hover == null || erases(hover)
        ? Optional.empty()
        : onPlane(hover)
            .flatMap(point -> painting(bench.world(), List.of(grid().cellAt(point)), false));
  }

  @Override
  public Gesture press(Pointer pointer) {
    return onPlane(pointer)
        .<Gesture>map(point -> new Painting(pointer, point))
        .orElse(Gesture.NONE);
  }

  @Override
  public List<OverlayShape> marks(ViewState sight) {
    Pointer hover = sight.hover();
    Optional<Vector3d> point = onPlane(hover == null ? Pointer.atCentre(sight.view()) : hover);
    if (point.isEmpty()) {
      return List.of();
    }
    TileGrid grid = grid();
    Cell middle = grid.cellAt(point.get());
    Stream<OverlayShape> around =
        grid
            .rectangle(
                new Cell(middle.along() - DRAWN_REACH, middle.row() - DRAWN_REACH),
                new Cell(middle.along() + DRAWN_REACH, middle.row() + DRAWN_REACH))
            .stream()
            .filter(cell ->
                grid.centre(cell).distance(grid.centre(middle)) < (DRAWN_REACH - 0.4) * grid.size())
            .flatMap(cell ->
                OverlayShape.inWorld(
                    OverlayShape.Form.AREA,
                    OverlayShape.Ink.FAINT,
                    sight.view(),
                    grid.outline(cell)));
    Stream<OverlayShape> aimed =
        hover == null
            ? Stream.empty()
            : OverlayShape.inWorld(
                OverlayShape.Form.AREA,
                erases(hover) ? OverlayShape.Ink.ERASING : OverlayShape.Ink.ADDING,
                sight.view(),
                grid.outline(middle));
    return Stream.concat(around, aimed).toList();
  }

  private boolean erases(Pointer pointer) {
    return mode.get() == Mode.ERASE || pointer.control();
  }

  private Optional<Vector3d> onPlane(Pointer pointer) {
    TileGrid grid = grid();
    Ray ray = pointer.ray();
    Projection view = pointer.view();
    return ray.onPlane(new Vector3d(0, grid.height(), 0), Axis.Y.direction())
        .filter(point ->
            grid.size() * Math.abs(ray.direction().y())
                > LEAST_CELL_PIXELS * view.pixelSize(view.depth(point)));
  }

  private Optional<Edit> painting(World world, List<Cell> cells, boolean erasing) {
    Optional<Integer> model =
        erasing ? Optional.of(PaintTiles.ERASE) : palette.model().map(LibraryModel::id);
    return model.map(id -> new PaintTiles(world, cells, id, turns * grid().turnStep()));
  }

  private final class Painting extends EditGesture {
    private final TileGrid grid = grid();
    private final Set<Cell> crossed = new LinkedHashSet<>();
    private final boolean filling;
    private final boolean erasing;
    private final Cell first;
    private Vector3dc last;

    Painting(Pointer pointer, Vector3dc start) {
      super(bench);
      filling = mode.get() == Mode.FILL || pointer.shift();
      erasing = erases(pointer);
      first = grid.cellAt(start);
      last = start;
    }

    @Override
    public void move(Pointer pointer) {
      onPlane(pointer)
          .flatMap(point -> painting(world, cellsUpTo(point), erasing))
          .ifPresent(this::show);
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
