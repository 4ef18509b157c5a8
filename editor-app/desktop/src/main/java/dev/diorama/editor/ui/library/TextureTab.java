package dev.diorama.editor.ui.library;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.ImageUsers;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.feature.library.UnloadTextures;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.material.SwapTexture;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.LatestTask;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.value.ReferenceType;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;
import javafx.beans.value.ObservableValue;
import org.kordamp.ikonli.feather.Feather;

/** The library's textures, each with its size, its memory and the number of its users. */
final class TextureTab {
  private static final int TILE_HEIGHT = 114;

  private final WindowContext context;
  private final Editor editor;
  private final TextureThumbnails thumbnails;
  private final AssetGrid grid =
      new AssetGrid(
          "Textures", TILE_HEIGHT, "Import images, or drop them on the window.", this::showTile);
  private final LatestTask counting = new LatestTask();

  private int[] users = {};

  TextureTab(WindowContext context, TextureThumbnails thumbnails, IntConsumer replace) {
    this.context = context;
    this.editor = context.editor();
    this.thumbnails = thumbnails;
    ObservableValue<Boolean> one = grid.hasOneSelected();
    ObservableValue<Boolean> any = grid.hasAnySelected();
    List<Action> actions =
        List.of(
            Action.of("Apply to the selection", () -> applyToSelection(chosen().get(0)))
                .withIcon(Feather.DROPLET)
                .enabledWhen(one),
            Action.of("Select users", this::selectUsers)
                .withIcon(Feather.MOUSE_POINTER)
                .enabledWhen(any),
            Action.of("Use another texture in its place…", this::swap)
                .withIcon(Feather.REPEAT)
                .enabledWhen(one),
            Action.of("Replace…", () -> replace.accept(chosen().get(0)))
                .withIcon(Feather.REFRESH_CW)
                .enabledWhen(one),
            Action.of("Unload", this::unload)
                .withIcon(Feather.TRASH_2)
                .withKeys("Delete")
                .enabledWhen(any));
    grid.setActions(actions);
    grid.onActivate(item -> applyToSelection(item.id()));
    grid.onDrag(
        (item, picture) -> context.libraryDrag().begin(ReferenceType.TEXTURE, item.id(), picture));
    thumbnails.onArrival(grid::refresh);

    editor.documentProperty().subscribe(this::list);
    editor.committedProperty().subscribe((_, _) -> count());
    grid.node().visibleProperty().subscribe((_, _) -> count());
  }

  AssetGrid grid() {
    return grid;
  }

  private Ids chosen() {
    return Ids.of(grid.selected().getValue().stream().mapToInt(LibraryItem::id));
  }

  private void list(Document before, Document now) {
    if (!before.model().table(Kind.IMAGE).equals(now.model().table(Kind.IMAGE))) {
      thumbnails.keepOnly(now);
      grid.setItems(
          now.images()
              .mapToObj(
                  id -> new LibraryItem(id, Formatting.oneLine(now.model().image(id).name()), ""))
              .toList());
    }
  }

  /** It takes a pass over all nodes, so it is done only while the numbers can be seen. */
  private void count() {
    Document document = editor.document();
    if (grid.node().isVisible()) {
      counting.run(
          () -> ImageUsers.count(document),
          counts -> {
            users = counts;
            grid.refresh();
          });
    }
  }

  private void showTile(AssetTile tile, LibraryItem item) {
    if (!editor.document().model().table(Kind.IMAGE).has(item.id())) {
      return;
    }
    var thumbnail = thumbnails.get(editor.document(), item.id());
    String facts = thumbnail.map(TextureThumbnails.Thumbnail::facts).orElse(" ");
    int count = item.id() < users.length ? users[item.id()] : 0;
    Source source = editor.document().library().imageSources().get(item.id());
    tile.showPicture(
        thumbnail.map(TextureThumbnails.Thumbnail::picture).orElse(null),
        thumbnail.isEmpty() ? Feather.IMAGE : Feather.ALERT_TRIANGLE);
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
      context.notices().tell("Select something first, or drag the texture onto an instance.");
    } else {
      editor.apply(LookFields.ALL.texture().set(editor.targets(), image));
    }
  }

  private void swap() {
    int from = chosen().get(0);
    choose(to -> editor.apply(new SwapTexture(from, to)));
  }

  private void selectUsers() {
    Selection found = ImageUsers.of(editor.document(), chosen());
    editor.select(found);
    context.notices().tell("Used by %s.".formatted(Formatting.count(found.size(), "instance")));
    context.focusViewport().run();
  }

  private void unload() {
    List<LibraryItem> items = grid.selected().getValue();
    String what =
        items.size() == 1 ? items.getFirst().name() : Formatting.count(items.size(), "texture");
    Ids images = chosen();
    int[] counts = ImageUsers.count(editor.document());
    long uses =
        items.size() == 1 ? counts[images.get(0)] : ImageUsers.of(editor.document(), images).size();
    Runnable unload =
        () -> {
          editor.apply(new UnloadTextures(images));
          context.notices().tell("Unloaded %s.".formatted(what));
        };
    if (images.stream().allMatch(image -> counts[image] == 0)) {
      unload.run();
    } else {
      context
          .sheets()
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
    grid.ask(context.sheets(), "texture", thumbnails::onArrival, then);
  }
}
