package dev.diorama.editor.ui.library;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.RemoveModel;
import dev.diorama.editor.edit.ReplaceModel;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.LibraryDrag;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.gameplay.GameplayForm;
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
import javafx.beans.value.ObservableValue;
import javafx.scene.image.Image;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.kordamp.ikonli.feather.Feather;

/** The library's models, with rendered thumbnails. */
final class ModelShelf {
  private static final int SIDE = 2 * Tile.PICTURE_SIDE;

  private final WindowContext desk;
  private final Favourites favourites;
  private final Editor editor;
  private final Viewport viewport;
  private final Previews<Image> previews = new Previews<>(2);
  private final Shelf shelf =
      new Shelf("Models", 86, "Import glTF models, or a kit's folder.", this::paint);

  private Map<Integer, LibraryModel> models = Map.of();
  private int appearance;

  ModelShelf(
      WindowContext desk,
      Viewport viewport,
      Favourites favourites,
      IntConsumer place,
      IntConsumer gallery) {
    this.desk = desk;
    this.favourites = favourites;
    this.editor = desk.editor();
    this.viewport = viewport;
    ObservableValue<Boolean> one = shelf.hasOneSelected();
    List<Action> actions =
        List.of(
            Action.of("Place in the middle of the view", () -> place.accept(chosen().id()))
                .withIcon(Feather.PLUS_SQUARE)
                .when(one),
            Action.of(
                    "Add to or take from the favourites",
                    () -> favourites.toggle(shelf.selected().getValue()))
                .withIcon(Feather.STAR)
                .when(shelf.hasAnySelected()),
            Action.of(
                    "Replace the selection's model with it",
                    () -> editor.apply(new ReplaceModel(chosen().id())))
                .withIcon(Feather.REPEAT)
                .when(one),
            Action.of("One for each of many images…", () -> gallery.accept(chosen().id()))
                .withIcon(Feather.IMAGE)
                .when(one),
            Action.of("Collision and properties…", this::editDefaults)
                .withIcon(Feather.SHIELD)
                .when(shelf.selected().map(items -> !items.isEmpty())),
            Action.of("Select copies", this::selectCopies)
                .withIcon(Feather.MOUSE_POINTER)
                .when(one),
            Action.of("Remove from the library", () -> editor.apply(new RemoveModel(chosen().id())))
                .withIcon(Feather.TRASH_2)
                .withKeys("Delete")
                .when(one));
    shelf.offer(actions);
    shelf.onActivate(item -> place.accept(item.id()));
    shelf.onDrag(
        (item, picture) -> desk.carry().begin(new LibraryDrag.Cargo.Model(item.id()), picture));
    previews.onArrival(shelf::refresh);
    editor.documentProperty().subscribe(this::changed);
    editor.onOpen(_ -> appearance++);
  }

  Shelf shelf() {
    return shelf;
  }

  void choose(IntConsumer then) {
    shelf.ask(desk.sheets(), "model", previews::onArrival, then);
  }

  private LibraryModel chosen() {
    return Objects.requireNonNull(models.get(shelf.selected().getValue().getFirst().id()));
  }

  private void changed(Document before, Document now) {
    if (isAltered(before, now, Kind.IMAGE) || isAltered(before, now, Kind.MATERIAL)) {
      appearance++;
      shelf.refresh();
    }
    List<LibraryModel> all = now.library().models();
    if (!all.equals(before.library().models())) {
      models = all.stream().collect(Collectors.toMap(LibraryModel::id, model -> model));
      previews.keepOnly(all.stream().map(ModelShelf::key).collect(Collectors.toSet()));
      shelf.setItems(all.stream().map(Item::of).toList());
    }
  }

  /** New entries change no thumbnail that has been drawn. */
  private static boolean isAltered(Document before, Document now, Kind kind) {
    Table was = before.model().table(kind);
    BitSet changed = new BitSet();
    was.entries().forEachChange(now.model().table(kind).entries(), changed::set);
    return !changed.get(0, was.size()).isEmpty();
  }

  private void paint(Tile tile, Item item) {
    LibraryModel model = Objects.requireNonNull(models.get(item.id()));
    Document document = editor.document();
    Optional<Image> picture =
        previews.get(
            key(model),
            List.of(model, appearance),
            () -> viewport.thumbnail(document, model, SIDE).thenApply(ModelShelf::image));
    tile.showPicture(picture.orElse(null), Feather.BOX);
    String source =
        model.sources().isEmpty() ? item.category() : model.sources().getFirst().file().toString();
    tile.showText(
        item.name(),
        "",
        favourites.isStarred(item) ? "★" : "",
        source + "\nDrag it into the viewport.");
  }

  private static Object key(LibraryModel model) {
    return List.of(model.id(), model.name());
  }

  private static Image image(RenderedFrame picture) {
    return new WritableImage(
        new PixelBuffer<>(SIDE, SIDE, picture.pixels(), PixelFormat.getByteBgraPreInstance()));
  }

  private void editDefaults() {
    IntStream roots =
        shelf.selected().getValue().stream()
            .mapToInt(item -> editor.document().library().require(item.id()).root());
    GameplayForm.editDefaults(desk, Selection.of(Ids.of(roots)));
  }

  private void selectCopies() {
    int root = chosen().root();
    World world = editor.bench().world();
    IntColumn originals = world.document().originals();
    editor.select(
        Selection.of(
            Ids.of(
                IntStream.range(0, world.document().nodes().size())
                    .filter(node -> originals.get(node) == root && world.isPresent(node)))));
  }
}
