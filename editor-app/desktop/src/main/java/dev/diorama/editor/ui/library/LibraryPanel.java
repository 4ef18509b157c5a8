package dev.diorama.editor.ui.library;

import dev.diorama.editor.tool.Stamp;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.SavedProperties;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.value.ReferenceType;
import dev.diorama.editor.viewport.Viewport;
import java.util.ArrayList;
import java.util.Comparator;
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
import javafx.beans.property.StringProperty;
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

  private final Favourites favourites;
  private final MaterialTab materials;
  private final ToggleGroup tabs = new ToggleGroup();
  private final HBox tabRow = Controls.row("tabs");
  private final HBox buttons = Controls.row("buttons");
  private final StackPane grids = Controls.growing(new StackPane());
  private final TextField search = Controls.searchField("Search the library");
  private final FolderTree folders = new FolderTree();
  private final List<AssetGrid> all = new ArrayList<>();
  private final ModelTab models;
  private final TextureTab textures;
  private final Runnable showModels;
  private final Runnable showTextures;
  private final Runnable showMaterials;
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
    showModels = addTab("Models", models.grid());
    showTextures = addTab("Textures", textures.grid());
    showMaterials = addTab("Materials", materials.grid());
    AssetGrid objects = new ObjectTab(context, placeObject).grid();
    var _ = addTab("Objects", objects);
    objects
        .selected()
        .subscribe(items -> {
          if (!items.isEmpty()) {
            models.grid().deselect();
          }
        });
    showModels.run();
    models.grid().bindSelection(context.editor().chosenModels());
    textures.grid().bindSelection(context.editor().chosenTextures());
    favourites.onChange(models.grid()::refresh);
    search.setId("library-search");
    search.textProperty().subscribe(this::filter);
    context.editor().onOpen(_ -> search.clear());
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
  }

  private Node layoutControls(SavedProperties saved) {
    BooleanProperty isList = saved.flag("library.list", false);
    StringProperty kept = saved.text("library.size");
    Slider size =
        Controls.styled(
            new Slider(
                40,
                2 * AssetTile.PICTURE_SIDE,
                kept.get().matches("\\d{2,3}")
                    ? Integer.parseInt(kept.get())
                    : AssetTile.PICTURE_SIDE),
            "small");
    size.setId("library-size");
    size.setAccessibleText("Size of the pictures");
    size.setPrefWidth(70);
    size.setMinWidth(40);
    size.setFocusTraversable(false);
    size.setOnMouseReleased(_ -> kept.set(Long.toString(Math.round(size.getValue()))));
    Runnable apply =
        () ->
            all.forEach(grid ->
                grid.layOut(new AssetTile.TileLayout(isList.get(), Math.round(size.getValue()))));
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
    reveal(showModels, models.grid(), id);
  }

  public void revealTexture(int id) {
    reveal(showTextures, textures.grid(), id);
  }

  public void revealMaterial(int id) {
    reveal(showMaterials, materials.grid(), id);
  }

  private void reveal(Runnable show, AssetGrid grid, int id) {
    show.run();
    search.clear();
    folders.choose(FolderTree.ALL);
    grid.reveal(id);
  }

  private Runnable addTab(String title, AssetGrid grid) {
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
    all.add(grid);
    tabRow.getChildren().add(tab);
    grids.getChildren().add(grid.node());
    return () -> tab.setSelected(true);
  }

  private void filter() {
    Predicate<LibraryItem> matching = LibraryItem.matching(search.getText());
    Comparator<LibraryItem> best = LibraryItem.bestFirst(search.getText());
    String folder = folders.chosen().get();
    all.stream()
        .filter(grid -> !grid.equals(models.grid()))
        .forEach(grid -> grid.search(search.getText()));
    switch (folder) {
      case FolderTree.ALL -> models.grid().search(search.getText());
      case FolderTree.FAVOURITES ->
          models.grid().setFilter(matching.and(favourites::isStarred), best);
      case FolderTree.RECENT ->
          models
              .grid()
              .setFilter(
                  matching.and(item -> favourites.recency(item) >= 0),
                  Comparator.comparingInt(favourites::recency));
      default ->
          models
              .grid()
              .setFilter(
                  matching.and(item -> (item.category() + "/").startsWith(folder + "/")), best);
    }
  }
}
