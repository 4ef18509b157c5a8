package dev.diorama.editor.ui.library;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.SelectSimilar;
import dev.diorama.editor.edit.SetLook;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Colours;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.LibraryDrag;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.List;
import java.util.function.IntConsumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.image.Image;
import javafx.scene.image.WritableImage;
import org.kordamp.ikonli.feather.Feather;

/** The document's materials, each by its colour map or else its colour. */
final class MaterialShelf {
  private static final int SWATCH = 64;

  private final WindowContext desk;
  private final Editor editor;
  private final TexturePreviews previews;
  private final Shelf shelf =
      new Shelf(
          "Materials",
          86,
          "Materials come with models, or from images named like brick_albedo.",
          this::paint);

  MaterialShelf(WindowContext desk, TexturePreviews previews) {
    this.desk = desk;
    this.editor = desk.editor();
    this.previews = previews;
    ObservableValue<Boolean> one = shelf.hasOneSelected();
    List<Action> actions =
        List.of(
            Action.of("Apply to the selection", () -> apply(chosen()))
                .withIcon(Feather.DROPLET)
                .when(one),
            Action.of(
                    "Select users",
                    () -> editor.select(SelectSimilar.usersOfMaterial(editor.document(), chosen())))
                .withIcon(Feather.MOUSE_POINTER)
                .when(one));
    shelf.offer(actions);
    shelf.onActivate(item -> apply(item.id()));
    shelf.onDrag(
        (item, picture) -> desk.carry().begin(new LibraryDrag.Cargo.Material(item.id()), picture));
    previews.onArrival(shelf::refresh);
    editor.documentProperty().subscribe(this::list);
  }

  Shelf shelf() {
    return shelf;
  }

  void choose(IntConsumer then) {
    shelf.ask(desk.sheets(), "material", previews::onArrival, then);
  }

  private int chosen() {
    return shelf.selected().getValue().getFirst().id();
  }

  private void apply(int material) {
    if (editor.selection().isEmpty()) {
      desk.notices().tell("Select something first, or drag the material onto an instance.");
    } else {
      editor.apply(SetLook.withMaterial(editor.bench().dressed(), SetLook.EVERY_SLOT, material));
    }
  }

  private void list(Document before, Document now) {
    Table table = now.model().table(Kind.MATERIAL);
    if (!before.model().table(Kind.MATERIAL).equals(table)) {
      shelf.setItems(
          table
              .ids()
              .mapToObj(id -> new Item(id, Formatting.materialName(now.model(), id), ""))
              .toList());
    }
  }

  private void paint(Tile tile, Item item) {
    Document document = editor.document();
    Material material = document.model().material(item.id());
    TextureRef map = material.map(Material.Channel.BASE_COLOR);
    tile.showPicture(
        map == null
            ? swatch(material.baseColor())
            : previews
                .get(document, map.image())
                .map(TexturePreviews.Preview::picture)
                .orElse(null),
        Feather.DROPLET);
    tile.showText(
        item.name(),
        "",
        "",
        Formatting.count(material.maps().size(), "map") + ". Put it on an instance to edit it.");
  }

  /** Not one pixel: without a GPU, JavaFX blends that with garbage as it scales it up. */
  private static Image swatch(Rgba colour) {
    WritableImage square = new WritableImage(SWATCH, SWATCH);
    for (int i = 0; i < SWATCH * SWATCH; i++) {
      square.getPixelWriter().setColor(i % SWATCH, i / SWATCH, Colours.toColor(colour));
    }
    return square;
  }
}
