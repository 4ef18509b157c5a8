package dev.diorama.editor.ui.library;

import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.SavedProperties;
import dev.diorama.editor.ui.common.WindowContext;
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

/** The shelves behind their tabs, with one search for whichever is in front. */
public final class LibraryPanel {
  private static final String EVERY_CATEGORY = "All categories";

  private static final String FAVOURITES = "★ Favourites";
  private static final String RECENT = "Recently placed";

  private final Favourites favourites;
  private final MaterialShelf materials;
  private final ToggleGroup tabs = new ToggleGroup();
  private final HBox tabRow = Controls.row("tabs");
  private final HBox buttons = Controls.row("buttons");
  private final StackPane shelves = Controls.growing(new StackPane());
  private final TextField search = Controls.searchField("Search the library");
  private final ComboBox<String> category = new ComboBox<>();
  private final ModelShelf models;
  private final TextureShelf textures;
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
      WindowContext desk,
      Viewport viewport,
      TexturePreviews previews,
      SavedProperties remembered,
      IntConsumer place,
      IntConsumer gallery,
      IntConsumer replace) {
    favourites = new Favourites(remembered, desk.editor());
    materials = new MaterialShelf(desk, previews);
    models = new ModelShelf(desk, viewport, favourites, place, gallery);
    textures = new TextureShelf(desk, previews, replace);
    showModels = addTab("Models", models.shelf());
    showTextures = addTab("Textures", textures.shelf());
    showMaterials = addTab("Materials", materials.shelf());
    showModels.run();
    models.shelf().share(desk.editor().chosenModels());
    textures.shelf().share(desk.editor().chosenTextures());
    favourites.onChange(models.shelf()::refresh);
    search.setId("library-search");
    search.textProperty().subscribe(this::filter);
    desk.editor().onOpen(_ -> search.clear());
    category.setAccessibleText("Category");
    category.valueProperty().subscribe(this::filter);
    category.visibleProperty().bind(models.shelf().node().visibleProperty());
    category.managedProperty().bind(category.visibleProperty());
    models.shelf().items().map(LibraryPanel::categories).subscribe(this::offerCategories);
    HBox header =
        Controls.row("panel-header", tabRow, search, category, Controls.spacer(), buttons);
    panel = Controls.styled(new VBox(header, shelves), "panel", "library-panel");
  }

  public Region node() {
    return panel;
  }

  /** Asks for one of the library's textures. */
  public void chooseTexture(IntConsumer then) {
    textures.choose(then);
  }

  public void chooseModel(IntConsumer then) {
    models.choose(then);
  }

  public void chooseMaterial(IntConsumer then) {
    materials.choose(then);
  }

  /** The id of the model whose tile is at a point of the window. */
  public Optional<Integer> modelAt(Point2D inWindow) {
    return models.shelf().at(inWindow).map(Item::id);
  }

  /** Brings a model that has just come in to the front. */
  public void pointAtModel(int id) {
    point(showModels, models.shelf(), id);
  }

  public void pointAtTexture(int id) {
    point(showTextures, textures.shelf(), id);
  }

  public void pointAtMaterial(int id) {
    point(showMaterials, materials.shelf(), id);
  }

  private void point(Runnable show, Shelf shelf, int id) {
    show.run();
    search.clear();
    category.setValue(EVERY_CATEGORY);
    shelf.point(id);
  }

  private Runnable addTab(String title, Shelf shelf) {
    // Unlike a plain toggle, a radio button cannot be switched off by a second click.
    RadioButton tab = new RadioButton(title);
    tab.getStyleClass().setAll("tab-button");
    tab.setId(title.toLowerCase(Locale.ROOT) + "-tab");
    tab.setToggleGroup(tabs);
    tab.setMinWidth(Region.USE_PREF_SIZE);
    shelf
        .items()
        .subscribe(
            items -> tab.setText(String.format(Locale.ROOT, "%s  %,d", title, items.size())));
    List<Button> own = shelf.actions().stream().map(Action::iconButton).toList();
    tab.selectedProperty()
        .subscribe(front -> {
          shelf.node().setVisible(front);
          if (front) {
            buttons.getChildren().setAll(own);
          }
        });
    tabRow.getChildren().add(tab);
    shelves.getChildren().add(shelf.node());
    return () -> tab.setSelected(true);
  }

  private void filter() {
    Predicate<Item> matching = Item.matching(search.getText());
    String folder = Objects.requireNonNullElse(category.getValue(), EVERY_CATEGORY);
    textures.shelf().setFilter(matching);
    materials.shelf().setFilter(matching);
    switch (folder) {
      case EVERY_CATEGORY -> models.shelf().setFilter(matching);
      case FAVOURITES -> models.shelf().setFilter(matching.and(favourites::isStarred));
      case RECENT ->
          models
              .shelf()
              .setFilter(
                  matching.and(item -> favourites.recency(item) >= 0),
                  Comparator.comparingInt(favourites::recency));
      default ->
          models
              .shelf()
              .setFilter(matching.and(item -> (item.category() + "/").startsWith(folder + "/")));
    }
  }

  private static List<String> categories(List<Item> items) {
    SortedSet<String> folders = new TreeSet<>();
    for (Item item : items) {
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
