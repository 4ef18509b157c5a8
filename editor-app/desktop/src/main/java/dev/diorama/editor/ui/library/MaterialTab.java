package dev.diorama.editor.ui.library;

import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Table;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.SelectSimilar;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.value.ReferenceType;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.kordamp.ikonli.feather.Feather;

/** The document's materials, each by its colour map or else its colour. */
final class MaterialTab {
  private static final int SWATCH = 64;
  private static final int SWATCH_EDGE = 0xff808080;

  private final WindowContext context;
  private final Editor editor;
  private final TextureThumbnails thumbnails;
  private final AssetGrid grid =
      new AssetGrid(
          "Materials",
          100,
          "Materials come with models, or from images named like brick_albedo.",
          this::showTile);

  MaterialTab(WindowContext context, TextureThumbnails thumbnails) {
    this.context = context;
    this.editor = context.editor();
    this.thumbnails = thumbnails;
    ObservableValue<Boolean> one = grid.hasOneSelected();
    List<Action> actions =
        List.of(
            Action.of("Apply to the selection", () -> apply(chosen()))
                .withIcon(Feather.DROPLET)
                .enabledWhen(one),
            Action.of(
                    "Select users",
                    () -> editor.select(SelectSimilar.usersOfMaterial(editor.document(), chosen())))
                .withIcon(Feather.MOUSE_POINTER)
                .enabledWhen(one));
    grid.setActions(actions);
    grid.onActivate(item -> apply(item.id()));
    grid.onDrag(
        (item, picture) -> context.libraryDrag().begin(ReferenceType.MATERIAL, item.id(), picture));
    thumbnails.onArrival(grid::refresh);
    editor.documentProperty().subscribe(this::list);
  }

  AssetGrid grid() {
    return grid;
  }

  void choose(IntConsumer then) {
    grid.ask(context.sheets(), "material", thumbnails::onArrival, then);
  }

  private int chosen() {
    return grid.selected().getValue().getFirst().id();
  }

  private void apply(int material) {
    if (editor.selection().isEmpty()) {
      context.notices().tell("Select something first, or drag the material onto an instance.");
    } else {
      editor.apply(LookFields.ALL.material().set(editor.targets(), material));
    }
  }

  private void list(Document before, Document now) {
    Table table = now.model().table(Kind.MATERIAL);
    if (!before.model().table(Kind.MATERIAL).equals(table)) {
      grid.setItems(
          table
              .ids()
              .mapToObj(id -> new LibraryItem(id, Formatting.materialName(now.model(), id), ""))
              .toList());
    }
  }

  private void showTile(AssetTile tile, LibraryItem item) {
    Document document = editor.document();
    Material material = document.model().material(item.id());
    TextureRef map = material.map(Material.Channel.BASE_COLOR);
    tile.showPicture(
        map == null
            ? swatch(material.baseColor())
            : thumbnails
                .get(document, map.image())
                .map(TextureThumbnails.Thumbnail::picture)
                .orElse(null),
        Feather.DROPLET);
    tile.showText(
        item.name(),
        "",
        "",
        Formatting.count(material.maps().size(), "map") + ". Put it on an instance to edit it.");
  }

  /** It has a grey edge, so that white shows in the light theme and black in the dark one. */
  private static Image swatch(Rgba colour) {
    int[] pixels = new int[SWATCH * SWATCH];
    Arrays.fill(pixels, SWATCH_EDGE);
    int fill = colour.withAlpha(1).argb();
    for (int y = 1; y < SWATCH - 1; y++) {
      Arrays.fill(pixels, y * SWATCH + 1, (y + 1) * SWATCH - 1, fill);
    }
    WritableImage square = new WritableImage(SWATCH, SWATCH);
    square
        .getPixelWriter()
        .setPixels(0, 0, SWATCH, SWATCH, PixelFormat.getIntArgbInstance(), pixels, 0, SWATCH);
    return square;
  }
}
