package dev.diorama.editor.ui.library;

import dev.diorama.editor.tool.Stamp;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.SavedProperties;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.value.ReferenceType;
import dev.diorama.editor.viewport.Viewport;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.RadioButton;
import javafx.scene.control.Slider;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The library's tabs, with one search for whichever is in front. */
public final class LibraryPanel {

  /** In a narrower panel the buttons give way. The context menus have the same commands. */
  private static final double WIDTH_FOR_BUTTONS = 700;

  private final Favourites favourites;
  private final MaterialTab materials;
  private final ToggleGroup tabs = new ToggleGroup();
  private final HBox tabRow = Controls.row("tabs");
  private final HBox buttons = Controls.row("buttons");
  private final StackPane grids = Controls.growing(new StackPane());
  private final TextField search = Controls.searchField("Search the library");
  private final FolderTree folders = new FolderTree();
  private final Map<AssetGrid, RadioButton> tabButtons = new LinkedHashMap<>();
  private final ModelTab models;
  private final TextureTab textures;
  private final VBox panel;

  /**
   * Makes the panel.
   *
   * @param place puts a model, by its id, in the scene
   * @param gallery asks for images to show on copies of a model, by its id
   * @param replace asks for another file for a texture, by its id
   */
  public LibraryPanel(
      WindowContext context,
      Viewport viewport,
      TextureThumbnails thumbnails,
      SavedProperties saved,
      IntConsumer place,
      Consumer<Stamp> placeObject,
      IntConsumer gallery,
      IntConsumer replace) {
    favourites = new Favourites(saved, context.editor());
    materials = new MaterialTab(context, thumbnails);
    models = new ModelTab(context, viewport, favourites, place, gallery);
    textures = new TextureTab(context, thumbnails, replace);
    addTab("Models", models.grid());
    addTab("Textures", textures.grid());
    addTab("Materials", materials.grid());
    AssetGrid objects = new ObjectTab(context, placeObject).grid();
    addTab("Objects", objects);
    objects
        .selected()
        .subscribe(items -> {
          if (!items.isEmpty()) {
            models.grid().deselect();
          }
        });
    tabs.selectToggle(tabButtons.get(models.grid()));
    models.grid().bindSelection(context.editor().chosenModels());
    textures.grid().bindSelection(context.editor().chosenTextures());
    favourites.onChange(models.grid()::applyFilter);
    search.setId("library-search");
    search.textProperty().subscribe(this::filter);
    context.editor().onOpen(_ -> search.clear());
    // The same id stands for another item in another project.
    context.editor().onOpen(_ -> tabButtons.keySet().forEach(AssetGrid::deselect));
    folders.chosen().subscribe(this::filter);
    models
        .grid()
        .node()
        .visibleProperty()
        .subscribe(front -> Controls.setShown(folders.node(), front));
    models.grid().items().subscribe(folders::show);
    HBox header =
        Controls.row(
            "panel-header", tabRow, search, layoutControls(saved), Controls.spacer(), buttons);
    panel =
        Controls.styled(
            new VBox(header, Controls.growing(new HBox(folders.node(), grids))),
            "panel",
            "library-panel");
    panel
        .widthProperty()
        .subscribe(width -> Controls.setShown(buttons, width.doubleValue() >= WIDTH_FOR_BUTTONS));
  }

  private Node layoutControls(SavedProperties saved) {
    BooleanProperty isList = saved.flag("library.list", false);
    IntegerProperty kept = saved.number("library.size", AssetTile.PICTURE_SIDE);
    Slider size = Controls.styled(new Slider(40, 2 * AssetTile.PICTURE_SIDE, kept.get()), "small");
    size.setId("library-size");
    size.setAccessibleText("Size of the pictures");
    size.setPrefWidth(70);
    size.setMinWidth(40);
    size.setFocusTraversable(false);
    size.setOnMouseReleased(_ -> kept.set((int) Math.round(size.getValue())));
    Runnable apply =
        () ->
            tabButtons
                .keySet()
                .forEach(grid ->
                    grid.layOut(
                        new AssetTile.TileLayout(isList.get(), Math.round(size.getValue()))));
    size.valueProperty().subscribe(_ -> apply.run());
    isList.subscribe(apply);
    return Controls.row(
        "line", Action.toggle("Show as a list", isList).withIcon(Feather.LIST).iconButton(), size);
  }

  public Region node() {
    return panel;
  }

  /** What can be done with the chosen models and textures, by the name of their tab. */
  public SortedMap<String, List<Action>> actions() {
    return new TreeMap<>(
        Map.of("Models", models.grid().actions(), "Textures", textures.grid().actions()));
  }

  /** Asks for one of the library's models, textures or materials. */
  public void choose(ReferenceType type, IntConsumer then) {
    if (type.isModel()) {
      models.choose(then);
    } else if (type.equals(ReferenceType.TEXTURE)) {
      textures.choose(then);
    } else {
      materials.choose(then);
    }
  }

  /** The id of the model whose tile is at a point of the window. */
  public Optional<Integer> modelAt(Point2D inWindow) {
    return models.grid().at(inWindow).map(LibraryItem::id);
  }

  /** Brings a model that has just come in to the front. */
  public void revealModel(int id) {
    reveal(models.grid(), id);
  }

  public void revealTexture(int id) {
    reveal(textures.grid(), id);
  }

  public void revealMaterial(int id) {
    reveal(materials.grid(), id);
  }

  private void reveal(AssetGrid grid, int id) {
    tabs.selectToggle(tabButtons.get(grid));
    search.clear();
    folders.choose(FolderTree.ALL);
    grid.reveal(id);
  }

  private void addTab(String title, AssetGrid grid) {
    // Unlike a plain toggle, a radio button cannot be switched off by a second click.
    RadioButton tab = new RadioButton(title);
    tab.getStyleClass().setAll("tab-button");
    tab.setId(title.toLowerCase(Locale.ROOT) + "-tab");
    tab.setToggleGroup(tabs);
    tab.setMinWidth(Region.USE_PREF_SIZE);
    grid.items()
        .subscribe(
            items -> tab.setText(String.format(Locale.ROOT, "%s  %,d", title, items.size())));
    List<Button> own = grid.actions().stream().map(Action::iconButton).toList();
    tab.selectedProperty()
        .subscribe(front -> {
          grid.node().setVisible(front);
          if (front) {
            buttons.getChildren().setAll(own);
          }
        });
    tabButtons.put(grid, tab);
    tabRow.getChildren().add(tab);
    grids.getChildren().add(grid.node());
  }

  private void filter() {
    String query = search.getText();
    tabButtons.keySet().stream()
        .filter(grid -> !grid.equals(models.grid()))
        .forEach(grid -> grid.search(query));
    String folder = folders.chosen().get();
    Predicate<LibraryItem> inFolder =
        switch (folder) {
          case FolderTree.ALL -> _ -> true;
          case FolderTree.FAVOURITES -> favourites::isStarred;
          case FolderTree.RECENT -> item -> favourites.recency(item) >= 0;
          default -> item -> (item.category() + "/").startsWith(folder + "/");
        };
    Comparator<LibraryItem> order =
        folder.equals(FolderTree.RECENT)
            ? Comparator.comparingInt(favourites::recency)
            : LibraryItem.bestFirst(query);
    models.grid().setFilter(LibraryItem.matching(query).and(inFolder), order);
  }
}
