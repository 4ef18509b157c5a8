package dev.diorama.editor.ui.common;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import javafx.geometry.Orientation;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;

/**
 * Shows any number of items in cells of one size, and has nodes only for those in sight. It knows
 * items by their index alone: their data and their selection stay with whoever owns them.
 */
public final class VirtualGrid extends Region {
  /** The node of one place in the grid, which shows now one item and now another. */
  public interface Cell {
    Region node();

    void show(int index);
  }

  private double cellWidth;
  private double cellHeight;
  private final Supplier<Cell> factory;
  private final List<Cell> cells = new ArrayList<>();
  private final ScrollBar bar = new ScrollBar();
  private int count;
  private int columns = 1;
  private int toReveal = -1;

  /** Cells are at least {@code cellWidth} wide. If that is infinite, the grid is a list. */
  public VirtualGrid(double cellWidth, double cellHeight, Supplier<Cell> factory) {
    this.cellWidth = cellWidth;
    this.cellHeight = cellHeight;
    this.factory = factory;
    getStyleClass().add("virtual-grid");
    setFocusTraversable(true);
    setMinSize(0, 0);
    setPrefSize(200, 200);
    Rectangle clip = new Rectangle();
    clip.widthProperty().bind(widthProperty());
    clip.heightProperty().bind(heightProperty());
    setClip(clip);
    bar.setOrientation(Orientation.VERTICAL);
    bar.setUnitIncrement(cellHeight);
    bar.valueProperty().subscribe(this::requestLayout);
    getChildren().add(bar);
    setOnScroll(event -> scrollTo(bar.getValue() - 1.65 * event.getDeltaY()));
  }

  public void setCellSize(double width, double height) {
    cellWidth = width;
    cellHeight = height;
    bar.setUnitIncrement(height);
    requestLayout();
  }

  /** Has the cells show their items afresh. */
  public void refresh(int itemCount) {
    count = itemCount;
    requestLayout();
  }

  /** Scrolls as far as it takes to bring an item into sight. */
  public void reveal(int index) {
    toReveal = index;
    requestLayout();
  }

  /** Where an arrow, page, Home or End key leads from an item. Empty for any other key. */
  public OptionalInt step(int from, KeyCode key) {
    long page = columns * (long) Math.max(getHeight() / cellHeight - 1, 1);
    Long to =
        switch (key) {
          case LEFT -> from - 1L;
          case RIGHT -> from + 1L;
          case UP -> (long) from - columns;
          case DOWN -> from < 0 ? 0L : (long) from + columns;
          case PAGE_UP -> from - page;
          case PAGE_DOWN -> from + page;
          case HOME -> 0L;
          case END -> (long) count;
          default -> null;
        };
    return to == null || count == 0
        ? OptionalInt.empty()
        : OptionalInt.of(Math.clamp(to, 0, count - 1));
  }

  private void scrollTo(double offset) {
    bar.setValue(Math.clamp(offset, 0, bar.getMax()));
  }

  @Override
  protected void layoutChildren() {
    double barWidth = bar.prefWidth(-1);
    double width = getWidth() - (Double.isInfinite(cellWidth) ? 0 : barWidth);
    columns = Math.max((int) (width / cellWidth), 1);
    layOutBar(barWidth);
    int needed = columns * ((int) (getHeight() / cellHeight) + 2);
    while (cells.size() < needed) {
      Cell cell = factory.get();
      cells.add(cell);
      getChildren().add(getChildren().size() - 1, cell.node());
    }
    double top = Math.rint(bar.getValue());
    double pitch = Math.floor(width / columns);
    int first = columns * (int) (top / cellHeight);
    for (int index = first; index < first + cells.size(); index++) {
      // An item keeps its cell while it is in sight, so scrolling changes only those that enter.
      Cell cell = cells.get(index % cells.size());
      cell.node().setVisible(index < Math.min(count, first + needed));
      if (cell.node().isVisible()) {
        cell.show(index);
        int row = index / columns;
        cell.node()
            .resizeRelocate(index % columns * pitch, row * cellHeight - top, pitch, cellHeight);
      }
    }
  }

  private void layOutBar(double barWidth) {
    double total = Math.ceilDiv(count, columns) * cellHeight;
    double beyond = Math.max(total - getHeight(), 0);
    bar.setMax(beyond);
    bar.setVisible(beyond > 0);
    bar.setVisibleAmount(beyond * getHeight() / Math.max(total, 1));
    bar.setBlockIncrement(getHeight());
    bar.resizeRelocate(getWidth() - barWidth, 0, barWidth, getHeight());
    double offset = bar.getValue();
    if (toReveal >= 0) {
      int row = toReveal / columns;
      double top = row * cellHeight;
      double nearest = Math.min(Math.max(offset, top + cellHeight - getHeight()), top);
      // After a jump, the item is shown among its neighbours on both sides.
      offset =
          Math.abs(nearest - offset) > 2 * cellHeight
              ? top - cellHeight * Math.floor((getHeight() / cellHeight - 1) / 2)
              : nearest;
      toReveal = -1;
    }
    scrollTo(offset);
  }
}
