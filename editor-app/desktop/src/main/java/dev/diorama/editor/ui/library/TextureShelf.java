package dev.diorama.editor.ui.library;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.ImageUsers;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.edit.SetLook;
import dev.diorama.editor.edit.SwapImage;
import dev.diorama.editor.edit.UnloadImages;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.LatestTask;
import dev.diorama.editor.ui.common.LibraryDrag;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;
import javafx.beans.value.ObservableValue;
import org.kordamp.ikonli.feather.Feather;

/** The library's textures, each with its size, its memory and the number of its users. */
final class TextureShelf {
  private static final int TILE_HEIGHT = 102;

  private final WindowContext desk;
  private final Editor editor;
  private final TexturePreviews previews;
  private final Shelf shelf =
      new Shelf("Textures", TILE_HEIGHT, "Import images, or drop them on the window.", this::paint);
  private final LatestTask counting = new LatestTask();

  private int[] users = {};

  TextureShelf(WindowContext desk, TexturePreviews previews, IntConsumer replace) {
    this.desk = desk;
    this.editor = desk.editor();
    this.previews = previews;
    ObservableValue<Boolean> one = shelf.hasOneSelected();
    ObservableValue<Boolean> any = shelf.hasAnySelected();
    List<Action> actions =
        List.of(
            Action.of("Apply to the selection", () -> applyToSelection(chosen().get(0)))
                .withIcon(Feather.DROPLET)
                .when(one),
            Action.of("Select users", this::selectUsers).withIcon(Feather.MOUSE_POINTER).when(any),
            Action.of("Use another texture in its place…", this::swap)
                .withIcon(Feather.REPEAT)
                .when(one),
            Action.of("Replace…", () -> replace.accept(chosen().get(0)))
                .withIcon(Feather.REFRESH_CW)
                .when(one),
            Action.of("Unload", this::unload)
                .withIcon(Feather.TRASH_2)
                .withKeys("Delete")
                .when(any));
    shelf.offer(actions);
    shelf.onActivate(item -> applyToSelection(item.id()));
    shelf.onDrag(
        (item, picture) -> desk.carry().begin(new LibraryDrag.Cargo.Texture(item.id()), picture));
    previews.onArrival(shelf::refresh);

    editor.documentProperty().subscribe(this::list);
    editor.committedProperty().subscribe((_, _) -> count());
    shelf.node().visibleProperty().subscribe((_, _) -> count());
  }

  Shelf shelf() {
    return shelf;
  }

  private Ids chosen() {
    return Ids.of(shelf.selected().getValue().stream().mapToInt(Item::id));
  }

  private void list(Document before, Document now) {
    if (!before.model().table(Kind.IMAGE).equals(now.model().table(Kind.IMAGE))) {
      previews.keepOnly(now);
      shelf.setItems(
          now.images()
              .mapToObj(id -> new Item(id, Formatting.oneLine(now.model().image(id).name()), ""))
              .toList());
    }
  }

  /** It takes a pass over all nodes, so it is done only while the numbers can be seen. */
  private void count() {
    Document document = editor.document();
    if (shelf.node().isVisible()) {
      counting.run(
          () -> ImageUsers.count(document),
          counts -> {
            users = counts;
            shelf.refresh();
          });
    }
  }

  private void paint(Tile tile, Item item) {
    if (!editor.document().model().table(Kind.IMAGE).has(item.id())) {
      return;
    }
    var preview = previews.get(editor.document(), item.id());
    String facts = preview.map(TexturePreviews.Preview::facts).orElse(" ");
    int count = item.id() < users.length ? users[item.id()] : 0;
    Source source = editor.document().library().imageSources().get(item.id());
    tile.showPicture(
        preview.map(TexturePreviews.Preview::picture).orElse(null),
        preview.isEmpty() ? Feather.IMAGE : Feather.ALERT_TRIANGLE);
    tile.showText(
        item.name(),
        facts,
        count == 0 ? "" : String.format(Locale.ROOT, "%,d", count),
        "%s · used by %s%s"
            .formatted(
                facts,
                Formatting.count(count, "instance"),
                source == null ? "" : "\n" + source.file()));
  }

  private void applyToSelection(int image) {
    if (editor.selection().isEmpty()) {
      desk.notices().tell("Select something first, or drag the texture onto an instance.");
    } else {
      editor.apply(SetLook.withImage(editor.bench().dressed(), SetLook.EVERY_SLOT, image));
    }
  }

  private void swap() {
    int from = chosen().get(0);
    choose(to -> editor.apply(new SwapImage(from, to)));
  }

  private void selectUsers() {
    Selection found = ImageUsers.of(editor.document(), chosen());
    editor.select(found);
    desk.notices().tell("Used by %s.".formatted(Formatting.count(found.size(), "instance")));
    desk.focusViewport().run();
  }

  private void unload() {
    List<Item> items = shelf.selected().getValue();
    String what =
        items.size() == 1 ? items.getFirst().name() : Formatting.count(items.size(), "texture");
    Ids images = chosen();
    int[] counts = ImageUsers.count(editor.document());
    long uses =
        items.size() == 1 ? counts[images.get(0)] : ImageUsers.of(editor.document(), images).size();
    Runnable unload =
        () -> {
          editor.apply(new UnloadImages(images));
          desk.notices().tell("Unloaded %s.".formatted(what));
        };
    if (images.stream().allMatch(image -> counts[image] == 0)) {
      unload.run();
    } else {
      desk.sheets()
          .ask(
              "Unload %s?".formatted(what),
              "In use on %s, which will go without. You can undo this."
                  .formatted(Formatting.count(uses, "instance")),
              new Sheets.Choice("Unload", unload),
              Sheets.Choice.CANCEL);
    }
  }

  /** Asks for one of the textures. */
  void choose(IntConsumer then) {
    shelf.ask(desk.sheets(), "texture", previews::onArrival, then);
  }
}
