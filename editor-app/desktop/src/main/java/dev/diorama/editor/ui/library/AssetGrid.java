package dev.diorama.editor.ui.library;

import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.VirtualGrid;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** A virtual grid of tiles to filter, select, activate and drag away. */
final class AssetGrid {
  private final BiConsumer<AssetTile, LibraryItem> tileUpdater;
  private final VirtualGrid grid;
  private final Label placeholder = Controls.label("", "placeholder");
  private final StackPane pane;
  private final String whenEmpty;
  private final double tileHeight;
  private final ReadOnlyObjectWrapper<List<LibraryItem>> selected =
      new ReadOnlyObjectWrapper<>(List.of());
  private final ReadOnlyObjectWrapper<List<LibraryItem>> all =
      new ReadOnlyObjectWrapper<>(List.of());
  private List<LibraryItem> shown = List.of();
  private Set<Integer> selectedIds = Set.of();
  private List<Action> actions = List.of();
  private AssetTile.TileLayout layout = AssetTile.TileLayout.USUAL;
  private int anchor = -1;
  private int cursor = -1;
  private Predicate<LibraryItem> filter = _ -> true;
  private Comparator<LibraryItem> order = (_, _) -> 0;
  private Consumer<LibraryItem> onActivate = _ -> {};
  private BiConsumer<LibraryItem, @Nullable Image> onDrag = (_, _) -> {};

  AssetGrid(
      String name,
      double tileHeight,
      String whenEmpty,
      BiConsumer<AssetTile, LibraryItem> tileUpdater) {
    this.tileUpdater = tileUpdater;
    this.whenEmpty = whenEmpty;
    this.tileHeight = tileHeight;
    grid = new VirtualGrid(AssetTile.WIDTH, tileHeight, TileCell::new);
    grid.setId(name.toLowerCase(Locale.ROOT));
    grid.setAccessibleText(name);
    grid.setAccessibleRole(AccessibleRole.LIST_VIEW);
    grid.setOnKeyPressed(this::onKey);
    grid.setOnMousePressed(event -> {
      grid.requestFocus();
      if (event.getTarget().equals(grid)) {
        select(Set.of());
      }
    });
    placeholder.setMouseTransparent(true);
    pane = Controls.growing(Controls.styled(new StackPane(grid, placeholder), "asset-grid"));
    applyFilter();
  }

  Region node() {
    return pane;
  }

  void layOut(AssetTile.TileLayout wanted) {
    layout = wanted;
    grid.setCellSize(wanted.width(), wanted.height(tileHeight));
  }

  /** On a double click, or Enter. */
  void onActivate(Consumer<LibraryItem> listener) {
    onActivate = listener;
  }

  void onDrag(BiConsumer<LibraryItem, @Nullable Image> listener) {
    onDrag = listener;
  }

  /** Gives the grid a context menu, whose keys apply while it has the focus. */
  void setActions(List<Action> actions) {
    this.actions = actions;
    Controls.setContextMenu(grid, actions);
    grid.addEventHandler(KeyEvent.KEY_PRESSED, event -> Action.runMatching(actions, event));
  }

  List<Action> actions() {
    return actions;
  }

  ObservableValue<Boolean> hasOneSelected() {
    return selected.map(items -> items.size() == 1);
  }

  ObservableValue<Boolean> hasAnySelected() {
    return selected.map(items -> !items.isEmpty());
  }

  ObservableValue<List<LibraryItem>> items() {
    return all.getReadOnlyProperty();
  }

  /** Those of the selected items that pass the filter. */
  ObservableValue<List<LibraryItem>> selected() {
    return selected.getReadOnlyProperty();
  }

  /** Keeps the ids of the selected items in a property, and reveals one that is put there. */
  void bindSelection(ObjectProperty<List<Integer>> ids) {
    selected.subscribe(items -> ids.set(items.stream().map(LibraryItem::id).toList()));
    ids.subscribe(now -> {
      if (now.size() == 1 && !selectedIds.equals(Set.copyOf(now))) {
        reveal(now.getFirst());
      }
    });
  }

  void setItems(List<LibraryItem> items) {
    all.set(items);
    applyFilter();
  }

  void search(String query) {
    setFilter(LibraryItem.matching(query), LibraryItem.bestFirst(query));
  }

  void deselect() {
    select(Set.of());
  }

  void setFilter(Predicate<LibraryItem> next, Comparator<LibraryItem> nextOrder) {
    filter = next;
    order = nextOrder;
    applyFilter();
    grid.reveal(0);
  }

  void applyFilter() {
    shown = all.get().stream().filter(filter).sorted(order).toList();
    placeholder.setText(
        !shown.isEmpty() ? "" : all.get().isEmpty() ? whenEmpty : "Nothing matches.");
    select(selectedIds);
  }

  void refresh() {
    grid.refresh(shown.size());
  }

  /** Selects an item, and scrolls to it. */
  void reveal(int id) {
    IntStream.range(0, shown.size())
        .filter(at -> shown.get(at).id() == id)
        .findFirst()
        .ifPresent(at -> goTo(at, false));
  }

  /** The item whose tile is at a point of the window. */
  Optional<LibraryItem> at(Point2D inWindow) {
    return grid.lookupAll(".tile").stream()
        .filter(tile ->
            pane.isVisible()
                && tile.isVisible()
                && grid.contains(grid.sceneToLocal(inWindow))
                && tile.contains(tile.sceneToLocal(inWindow)))
        .map(tile -> (LibraryItem) tile.getUserData())
        .findFirst();
  }

  /** Asks for one of the items. {@code arrivals} tells of thumbnails as they come. */
  void ask(
      Sheets sheets, String noun, Function<Runnable, Subscription> arrivals, IntConsumer then) {
    AssetGrid choices =
        new AssetGrid(
            "Choices", tileHeight, "The library has no %ss yet.".formatted(noun), tileUpdater);
    choices.node().getStyleClass().setAll(pane.getStyleClass());
    choices.setItems(all.get());
    choices.onActivate(_ -> sheets.accept());
    choices.node().setPrefHeight(3.2 * tileHeight);
    Subscription subscription = arrivals.apply(choices::refresh);
    TextField search = Controls.searchField("Search the %ss".formatted(noun));
    search.textProperty().subscribe(choices::search);
    sheets.show(
        "Choose a " + noun,
        new VBox(8, search, choices.node()),
        new Sheets.Choice(
            "Choose",
            () -> {
              subscription.unsubscribe();
              choices.best().ifPresent(item -> then.accept(item.id()));
            }),
        new Sheets.Choice("Cancel", subscription::unsubscribe));
  }

  /** The selected item, or else the first. */
  private Optional<LibraryItem> best() {
    return Stream.concat(selected.get().stream(), shown.stream()).findFirst();
  }

  private void select(Set<Integer> ids) {
    List<LibraryItem> items = shown.stream().filter(item -> ids.contains(item.id())).toList();
    selectedIds = items.stream().map(LibraryItem::id).collect(Collectors.toSet());
    selected.set(items);
    refresh();
  }

  private void goTo(int index, boolean extending) {
    cursor = index;
    anchor = extending && anchor >= 0 && anchor < shown.size() ? anchor : index;
    selectRange(Math.min(anchor, index), Math.max(anchor, index) + 1);
    grid.reveal(index);
  }

  private void selectRange(int from, int to) {
    select(shown.subList(from, to).stream().map(LibraryItem::id).collect(Collectors.toSet()));
  }

  private void onKey(KeyEvent event) {
    if (event.getCode() == KeyCode.ENTER) {
      selected.get().stream()
          .findFirst()
          .ifPresent(item -> {
            event.consume();
            onActivate.accept(item);
          });
    } else if (event.getCode() == KeyCode.A && event.isShortcutDown()) {
      event.consume();
      selectRange(0, shown.size());
    } else {
      grid.step(cursor, event.getCode())
          .ifPresent(next -> {
            event.consume();
            goTo(next, event.isShiftDown());
          });
    }
  }

  private final class TileCell implements VirtualGrid.Cell {
    private final AssetTile tile = new AssetTile();
    private LibraryItem item = new LibraryItem(-1, "", "");
    private int index;

    TileCell() {
      tile.node().setOnMousePressed(this::press);
      tile.node()
          .setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY && event.getClickCount() == 2) {
              onActivate.accept(item);
            }
          });
      tile.node()
          .setOnDragDetected(event -> {
            if (event.getButton() == MouseButton.PRIMARY) {
              onDrag.accept(item, tile.picture());
            }
          });
    }

    private void press(MouseEvent event) {
      if (index >= shown.size()) {
        return;
      }
      if (event.isShortcutDown()) {
        Set<Integer> ids = new HashSet<>(selectedIds);
        if (!ids.remove(item.id())) {
          ids.add(item.id());
        }
        select(ids);
      } else if (event.getButton() == MouseButton.PRIMARY || !selectedIds.contains(item.id())) {
        goTo(index, event.isShiftDown());
        // Scrolling now would pull the tile from under a drag that is about to begin.
        grid.reveal(-1);
      }
    }

    @Override
    public Region node() {
      return tile.node();
    }

    @Override
    public void show(int at) {
      index = at;
      item = shown.get(at);
      tile.node().setUserData(item);
      tile.layOut(layout);
      tileUpdater.accept(tile, item);
      Controls.setPseudoClass(tile.node(), "selected", selectedIds.contains(item.id()));
    }
  }
}
