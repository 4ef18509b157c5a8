package dev.diorama.editor.ui.files;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.feature.scatter.AddGallery;
import dev.diorama.editor.feature.scatter.Scattering;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;

/** Asks how to lay out one copy of a model for each of some images. */
final class GalleryForm {
  /** A material slot of one of a model's parts. */
  private record PartSlot(int part, int slot, String title) {}

  /** {@code like} is a scatter to take the layout of, or -1. */
  private record LayoutOption(AddGallery.Arrangement arrangement, int like) {
    String title() {
      return like < 0 ? Formatting.title(arrangement) : "As the selected scatter";
    }
  }

  private GalleryForm() {}

  static void ask(WindowContext context, int model, List<Path> pictures) {
    Document document = context.editor().document();
    String name = Formatting.oneLine(document.library().require(model).name());
    List<PartSlot> slots = slots(document, model);
    if (slots.isEmpty()) {
      throw new Refusal("%s has no mesh to show pictures on.".formatted(name));
    }
    ComboBox<LayoutOption> layout =
        choice(
            "Layout",
            layouts(document, context.editor().selection().active()),
            LayoutOption::title);
    ComboBox<PartSlot> slot = choice("Slot", slots, PartSlot::title);
    ComboBox<Scattering.Fit> fit =
        choice("Fit", List.of(Scattering.Fit.values()), Formatting::title);
    Bounds box = context.editor().session().world().modelBounds(model);
    // A bare quad has no frame that resizing would distort.
    if (slots.size() == 1 && box.size().get(box.size().minComponent()) == 0) {
      fit.setValue(Scattering.Fit.RESIZE);
    }
    Runnable add =
        () ->
            context
                .workspace()
                .start(
                    new AddGallery(
                        "",
                        model,
                        pictures,
                        slot.getValue().part(),
                        slot.getValue().slot(),
                        fit.getValue(),
                        layout.getValue().arrangement(),
                        layout.getValue().like()),
                    _ -> {});
    context
        .sheets()
        .show(
            "%s on %s".formatted(Formatting.count(pictures.size(), "picture"), name),
            Controls.form(
                Controls.line("Layout", layout),
                Controls.line("Slot", slot),
                Controls.line("Fit", fit),
                Controls.paragraph(
                    "Each gets an instance named after its file. The layout, the spacing and the fit stay editable in the inspector.",
                    "muted")),
            new Sheets.Choice("Add", add),
            Sheets.Choice.CANCEL);
  }

  /** Each is named by its material, and by its part if the model has several. */
  private static List<PartSlot> slots(Document document, int model) {
    int[] parts =
        document.subtrees(Ids.of(model)).stream()
            .filter(part -> document.nodes().mesh(part) >= 0)
            .toArray();
    List<PartSlot> slots = new ArrayList<>();
    for (int part : parts) {
      List<String> materials = Formatting.slotNames(document, part);
      for (int slot = 0; slot < materials.size(); slot++) {
        String material = materials.get(slot);
        slots.add(
            new PartSlot(
                part,
                slot,
                parts.length == 1 ? material : NodeNames.of(document, part) + ": " + material));
      }
    }
    return slots;
  }

  private static List<LayoutOption> layouts(Document document, int active) {
    Stream<LayoutOption> selected =
        active >= 0 && Scattering.COMPONENT.has(document, active)
            ? Stream.of(new LayoutOption(AddGallery.Arrangement.GRID, active))
            : Stream.empty();
    return Stream.concat(
            selected,
            Stream.of(AddGallery.Arrangement.values()).map(each -> new LayoutOption(each, -1)))
        .toList();
  }

  private static <T> ComboBox<T> choice(String name, List<T> options, Function<T, String> title) {
    ComboBox<T> box = Controls.comboBox(name, options, title);
    box.setId(Formatting.slug("new gallery " + name));
    box.getSelectionModel().selectFirst();
    return box;
  }
}
