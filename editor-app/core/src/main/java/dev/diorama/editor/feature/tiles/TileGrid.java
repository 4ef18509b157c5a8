package dev.diorama.editor.feature.tiles;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.TupleType;
import dev.diorama.editor.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The tile brush's grid. Cell (0, 0) has its centre on the Y axis. */
public record TileGrid(
    @Doc(value = "The shape of a cell.", otherwise = "\"square\"") Shape shape,
    @Doc(
            value = "The distance between the centres of neighbours.",
            unit = "m",
            min = 1e-6,
            otherwise = "1")
        double size,
    @Doc(value = "That of the working plane.", unit = "m", otherwise = "0") double height) {
  static final TileGrid DEFAULT = new TileGrid(Shape.SQUARE, 1, 0);

  private static final double ROW_PITCH = Math.sqrt(3) / 2;

  /** A hexagon is pointy if it has a corner towards Z, and flat if it has an edge there. */
  public enum Shape {
    SQUARE,
    POINTY_HEXAGON,
    FLAT_HEXAGON
  }

  /** Rows of hexagons run along X if they are pointy and along Z if flat; odd ones are shifted. */
  public record Cell(int along, int row) {
    public static ValueType<Cell> type() {
      return new TupleType<>(
          "xz",
          "",
          1,
          cell -> new double[] {cell.along, cell.row},
          numbers -> new Cell(whole(numbers[0]), whole(numbers[1])));
    }

    private static int whole(double number) {
      if ((int) number != number) {
        throw new Refusal(
            "%s is no index of a cell. A cell has two whole numbers.".formatted(number));
      }
      return (int) number;
    }

    /**
     * A record's default hash would give 100,000 cells only 10,000 distinct values, all
     * consecutive.
     */
    @Override
    public int hashCode() {
      return (int) (((((long) along << 32) ^ row) * 0x9e3779b97f4a7c15L) >>> 32);
    }
  }

  public static TileGrid of(Document document) {
    return Objects.requireNonNullElse(TilesFeature.GRID.get(document, 0), DEFAULT);
  }

  public Vector3d centre(Cell cell) {
    double along = (cell.along() + shift(cell.row())) * size;
    double across = cell.row() * pitch() * size;
    return shape == Shape.FLAT_HEXAGON
        ? new Vector3d(across, height, along)
        : new Vector3d(along, height, across);
  }

  /** The cell over or under a point: the one with the nearest centre. */
  public Cell cellAt(Vector3dc point) {
    double along = (shape == Shape.FLAT_HEXAGON ? point.z() : point.x()) / size;
    double across = (shape == Shape.FLAT_HEXAGON ? point.x() : point.z()) / size;
    int row = (int) Math.floor(across / pitch());
    Cell near = new Cell((int) Math.round(along - shift(row)), row);
    Cell far = new Cell((int) Math.round(along - shift(row + 1)), row + 1);
    return centre(near).distanceSquared(point) <= centre(far).distanceSquared(point) ? near : far;
  }

  /** A cell's corners, in order around it. */
  public List<Vector3dc> outline(Cell cell) {
    int corners = shape == Shape.SQUARE ? 4 : 6;
    double first = shape == Shape.FLAT_HEXAGON ? 0 : Math.PI / corners;
    double radius = size / 2 / Math.cos(Math.PI / corners);
    List<Vector3dc> outline = new ArrayList<>();
    for (int i = 0; i < corners; i++) {
      double angle = first + Math.TAU * i / corners;
      outline.add(centre(cell).add(radius * Math.cos(angle), 0, radius * Math.sin(angle)));
    }
    return outline;
  }

  /** The turn that takes a tile onto itself, in radians. */
  double turnStep() {
    return Math.PI / (shape == Shape.SQUARE ? 2 : 3);
  }

  /** The cells that a stroke crosses, so that a quick one leaves no gap. */
  public List<Cell> line(Vector3dc from, Vector3dc to) {
    int steps = 1 + (int) Math.min(4 * from.distance(to) / size, 1 << 16);
    return IntStream.rangeClosed(0, steps)
        .mapToObj(step -> cellAt(from.lerp(to, step / (double) steps, new Vector3d())))
        .distinct()
        .toList();
  }

  /** The cells of the rectangle that has these two at opposite corners. */
  public List<Cell> rectangle(Cell a, Cell b) {
    Recipes.checkCount(
        (Math.abs((double) a.along() - b.along()) + 1)
            * (Math.abs((double) a.row() - b.row()) + 1));
    List<Cell> cells = new ArrayList<>();
    for (int row = Math.min(a.row(), b.row()); row <= Math.max(a.row(), b.row()); row++) {
      for (int along = Math.min(a.along(), b.along());
          along <= Math.max(a.along(), b.along());
          along++) {
        cells.add(new Cell(along, row));
      }
    }
    return cells;
  }

  private double pitch() {
    return shape == Shape.SQUARE ? 1 : ROW_PITCH;
  }

  private double shift(int row) {
    return shape == Shape.SQUARE ? 0 : (row & 1) / 2.0;
  }
}
