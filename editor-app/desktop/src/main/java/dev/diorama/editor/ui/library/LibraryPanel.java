package dev.diorama.editor.ui.library;

import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.SavedProperties;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.value.ReferenceType;
import dev.diorama.editor.viewport.Viewport;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The library's three tabs, with one search for whichever is in front. */
public final class LibraryPanel {
  private static final String EVERY_CATEGORY = "All categories";

  private static final String FAVOURITES = "★ Favourites";
  private static final String RECENT = "Recently placed";

  private final Favourites favourites;
  private final MaterialTab materials;
  private final ToggleGroup tabs = new ToggleGroup();
  private final HBox tabRow = Controls.row("tabs");
  private final HBox buttons = Controls.row("buttons");
  private final StackPane grids = Controls.growing(new StackPane());
  private final TextField search = Controls.searchField("Search the library");
  private final ComboBox<String> category = new ComboBox<>();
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
      IntConsumer gallery,
      IntConsumer replace) {
    favourites = new Favourites(saved, context.editor());
    materials = new MaterialTab(context, thumbnails);
    models = new ModelTab(context, viewport, favourites, place, gallery);
    textures = new TextureTab(context, thumbnails, replace);
    showModels = addTab("Models", models.grid());
    showTextures = addTab("Textures", textures.grid());
    showMaterials = addTab("Materials", materials.grid());
    showModels.run();
    models.grid().share(context.editor().chosenModels());
    textures.grid().share(context.editor().chosenTextures());
    favourites.onChange(models.grid()::refresh);
    search.setId("library-search");
    search.textProperty().subscribe(this::filter);
    context.editor().onOpen(_ -> search.clear());
    category.setAccessibleText("Category");
    category.valueProperty().subscribe(this::filter);
    category.visibleProperty().bind(models.grid().node().visibleProperty());
    category.managedProperty().bind(category.visibleProperty());
    models.grid().items().map(LibraryPanel::categories).subscribe(this::offerCategories);
    HBox header =
        Controls.row("panel-header", tabRow, search, category, Controls.spacer(), buttons);
    panel = Controls.styled(new VBox(header, grids), "panel", "library-panel");
  }

  public Region node() {
    return panel;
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
  public void pointAtModel(int id) {
    point(showModels, models.grid(), id);
  }

  public void pointAtTexture(int id) {
    point(showTextures, textures.grid(), id);
  }

  public void pointAtMaterial(int id) {
    point(showMaterials, materials.grid(), id);
  }

  private void point(Runnable show, AssetGrid grid, int id) {
    show.run();
    search.clear();
    category.setValue(EVERY_CATEGORY);
    grid.point(id);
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
    tabRow.getChildren().add(tab);
    grids.getChildren().add(grid.node());
    return () -> tab.setSelected(true);
  }

  private void filter() {
    Predicate<LibraryItem> matching = LibraryItem.matching(search.getText());
    String folder = Objects.requireNonNullElse(category.getValue(), EVERY_CATEGORY);
    textures.grid().setFilter(matching);
    materials.grid().setFilter(matching);
    switch (folder) {
      case EVERY_CATEGORY -> models.grid().setFilter(matching);
      case FAVOURITES -> models.grid().setFilter(matching.and(favourites::isStarred));
      case RECENT ->
          models
              .grid()
              .setFilter(
                  matching.and(item -> favourites.recency(item) >= 0),
                  Comparator.comparingInt(favourites::recency));
      default ->
          models
              .grid()
              .setFilter(matching.and(item -> (item.category() + "/").startsWith(folder + "/")));
    }
  }

  private static List<String> categories(List<LibraryItem> items) {
    SortedSet<String> folders = new TreeSet<>();
    for (LibraryItem item : items) {
      for (String path = item.category();
          !path.isEmpty();
          path = path.substring(0, Math.max(path.lastIndexOf('/'), 0))) {
        folders.add(path);
      }
    }
    return Stream.concat(Stream.of(EVERY_CATEGORY, FAVOURITES, RECENT), folders.stream()).toList();
  }

  private void offerCategories(List<String> all) {
    String chosen = Objects.requireNonNullElse(category.getValue(), EVERY_CATEGORY);
    category.getItems().setAll(all);
    category.setValue(all.contains(chosen) ? chosen : EVERY_CATEGORY);
  }
}
