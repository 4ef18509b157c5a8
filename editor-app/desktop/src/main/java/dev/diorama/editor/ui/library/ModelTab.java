package dev.diorama.editor.ui.library;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.GltfComponents;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.feature.library.RemoveModel;
import dev.diorama.editor.feature.library.ReplaceModel;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.NodeIcons;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.gameplay.GameplayForm;
import dev.diorama.editor.value.ReferenceType;
import dev.diorama.editor.viewport.RenderedFrame;
import dev.diorama.editor.viewport.Viewport;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.image.Image;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The library's models, with rendered thumbnails. */
final class ModelTab {
  private static final int SIDE = 2 * AssetTile.PICTURE_SIDE;

  private final WindowContext context;
  private final Favourites favourites;
  private final Editor editor;
  private final Viewport viewport;
  private final ThumbnailCache<Image> thumbnails = new ThumbnailCache<>(2);
  private final AssetGrid grid =
      new AssetGrid("Models", 100, "Import models, or a kit's folder.", this::showTile);

  private Map<Integer, LibraryModel> models = Map.of();

  /** Counts the edits that may have changed how a model looks, to invalidate the thumbnails. */
  private int appearance;

  ModelTab(
      WindowContext context,
      Viewport viewport,
      Favourites favourites,
      IntConsumer place,
      IntConsumer gallery) {
    this.context = context;
    this.favourites = favourites;
    this.editor = context.editor();
    this.viewport = viewport;
    ObservableValue<Boolean> one = grid.hasOneSelected();
    List<Action> actions =
        List.of(
            Action.of("Place in the middle of the view", () -> place.accept(chosen().root()))
                .withIcon(Feather.PLUS_SQUARE)
                .enabledWhen(one),
            Action.of(
                    "Add to or take from the favourites",
                    () -> favourites.toggle(grid.selected().getValue()))
                .withIcon(Feather.STAR)
                .enabledWhen(grid.hasAnySelected()),
            Action.of(
                    "Replace the selection's model with it",
                    () -> editor.apply(new ReplaceModel(editor.targets(), chosen().root())))
                .withIcon(Feather.REPEAT)
                .enabledWhen(one),
            Action.of("One for each of many images…", () -> gallery.accept(chosen().root()))
                .withIcon(Feather.IMAGE)
                .enabledWhen(one),
            Action.of("Collision and properties…", this::editDefaults)
                .withIcon(Feather.SHIELD)
                .enabledWhen(grid.hasAnySelected()),
            Action.of("Select copies", this::selectCopies)
                .withIcon(Feather.MOUSE_POINTER)
                .enabledWhen(one),
            Action.of(
                    "Remove from the library", () -> editor.apply(new RemoveModel(chosen().root())))
                .withIcon(Feather.TRASH_2)
                .withKeys("Delete")
                .enabledWhen(one));
    grid.node().getStyleClass().add("models");
    grid.setActions(actions);
    grid.onActivate(item -> place.accept(item.id()));
    grid.onDrag(
        (item, picture) -> context.libraryDrag().begin(ReferenceType.MODEL, item.id(), picture));
    thumbnails.onArrival(grid::refresh);
    editor.documentProperty().subscribe(this::changed);
    editor
        .committedProperty()
        .subscribe((before, now) -> {
          if (isPrefabAltered(before, now)) {
            appearance++;
            grid.refresh();
          }
        });
    editor.onOpen(_ -> appearance++);
  }

  AssetGrid grid() {
    return grid;
  }

  void choose(IntConsumer then) {
    grid.ask(context.sheets(), "model", thumbnails::onArrival, then);
  }

  private LibraryModel chosen() {
    return Objects.requireNonNull(models.get(grid.selected().getValue().getFirst().id()));
  }

  private void changed(Document before, Document now) {
    if (isAltered(before, now, Kind.IMAGE) || isAltered(before, now, Kind.MATERIAL)) {
      appearance++;
      grid.refresh();
    }
    List<LibraryModel> all = now.library().models();
    if (!all.equals(before.library().models())) {
      models = all.stream().collect(Collectors.toMap(LibraryModel::root, model -> model));
      thumbnails.keepOnly(all.stream().map(ModelTab::key).collect(Collectors.toSet()));
      grid.setItems(all.stream().map(LibraryItem::of).toList());
    }
  }

  /** A prefab's template is updated in place, and its definition stays the same. */
  private static boolean isPrefabAltered(Document before, Document now) {
    Ids prefabs =
        Ids.of(
            before.library().models().stream()
                .filter(LibraryModel::isPrefab)
                .mapToInt(LibraryModel::root)
                .filter(now.library()::isModel));
    BitSet rows = now.subtrees(prefabs);
    List<Component<?>> drawn =
        Stream.<Component<?>>concat(
                GltfComponents.TRANSFORM.stream(), Stream.of(GltfComponents.MESH, Look.COMPONENT))
            .toList();
    return !rows.equals(before.subtrees(prefabs))
        || rows.stream()
            .anyMatch(row -> drawn.stream().anyMatch(each -> !each.same(before, row, now, row)));
  }

  /** New entries change no thumbnail that has been drawn. */
  private static boolean isAltered(Document before, Document now, Kind kind) {
    Table was = before.model().table(kind);
    BitSet changed = new BitSet();
    was.entries().forEachChange(now.model().table(kind).entries(), changed::set);
    return !changed.get(0, was.size()).isEmpty();
  }

  private void showTile(AssetTile tile, LibraryItem item) {
    LibraryModel model = Objects.requireNonNull(models.get(item.id()));
    Document document = editor.document();
    if (document.library().isModel(model.root()) && document.firstWithMesh(model.root()) < 0) {
      tile.showPicture(null, pinIcon(document, model));
    } else {
      Optional<Image> picture =
          thumbnails.get(
              key(model),
              List.of(model, appearance),
              () -> viewport.thumbnail(document, model, SIDE).thenApply(ModelTab::image));
      tile.showPicture(picture.orElse(null), Feather.BOX);
    }
    String source =
        model.sources().isEmpty() ? item.category() : model.sources().getFirst().file().toString();
    tile.showText(
        item.name(),
        "",
        favourites.isStarred(item) ? "★" : "",
        source + "\nDrag it into the viewport.");
  }

  /** For a model with nothing to draw, such as a prefab of a marker or a light. */
  private static Ikon pinIcon(Document document, LibraryModel model) {
    return document.subtrees(Ids.of(model.root())).stream()
        .mapToObj(part -> NodeIcons.ofPin(document, part))
        .flatMap(Optional::stream)
        .findFirst()
        .orElse(Feather.CROSSHAIR);
  }

  private static Object key(LibraryModel model) {
    return List.of(model.root(), model.name());
  }

  private static Image image(RenderedFrame picture) {
    return new WritableImage(
        new PixelBuffer<>(SIDE, SIDE, picture.pixels(), PixelFormat.getByteBgraPreInstance()));
  }

  private void editDefaults() {
    GameplayForm.editDefaults(
        context, Selection.of(grid.selected().getValue().stream().mapToInt(LibraryItem::id)));
  }

  private void selectCopies() {
    int root = chosen().root();
    World world = editor.session().world();
    Document document = world.document();
    editor.select(
        Selection.of(
            IntStream.range(0, document.nodes().size())
                .filter(node ->
                    (document.originals().get(node) == root || document.template(node) == root)
                        && world.isPresent(node))));
  }
}
