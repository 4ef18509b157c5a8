package dev.diorama.editor.ui.files;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.document.ScatterLayout;
import dev.diorama.editor.edit.AddGallery;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.VBox;
import org.joml.Vector3d;

/** Asks how to lay out one copy of a model for each of some images. */
final class GalleryForm {
  /** The distance between neighbours, in sizes of the model. */
  private static final double PITCH = 1.6;

  private record Arrangement(String title, Scatter scatter, Vector3d origin) {}

  private GalleryForm() {}

  static void ask(
      WindowContext desk,
      LibraryModel model,
      AddGallery.Pictures pictures,
      Consumer<AddGallery> then) {
    World world = desk.editor().bench().world();
    Document document = world.document();
    Ids template = Ids.of(model.root());
    int mesh = document.firstMesh(model.root());
    List<String> slots =
        document.model().mesh(mesh).stream()
            .map(slot -> Formatting.materialName(document.model(), slot.material()))
            .toList();
    if (slots.isEmpty()) {
      desk.notices().warn(List.of("%s has no mesh to show pictures on.".formatted(model.name())));
      return;
    }
    List<Arrangement> arrangements =
        arrangements(
            desk,
            model,
            world.update(document, template).extent(model.root()),
            pictures.files().size());
    ComboBox<String> layout =
        choice("Layout", arrangements.stream().map(Arrangement::title).toList());
    ComboBox<String> slot = choice("Material slot", slots);
    ComboBox<String> fit = choice("Fit", Formatting.FITS);
    Runnable add =
        () -> {
          Arrangement chosen = arrangements.get(index(layout));
          then.accept(
              new AddGallery(
                  desk.editor().bench().world(),
                  chosen.origin(),
                  chosen.scatter(),
                  pictures,
                  index(slot),
                  List.of(Scatter.Fit.values()).get(index(fit))));
        };
    desk.sheets()
        .show(
            "%s on %s"
                .formatted(
                    Formatting.count(pictures.files().size(), "picture"),
                    Formatting.oneLine(model.name())),
            Controls.styled(
                new VBox(
                    Controls.line("Layout", layout),
                    Controls.line("Slot", slot),
                    Controls.line("Fit", fit),
                    Controls.paragraph(
                        "Each gets an instance named after its file. Their spacing and the fit stay editable in the inspector.",
                        "muted")),
                "form"),
            new Sheets.Choice("Add", add),
            Sheets.Choice.CANCEL);
  }

  private static List<Arrangement> arrangements(
      WindowContext desk, LibraryModel model, Bounds box, int count) {
    Vector3d size = box.size();
    double step = PITCH * Math.max(size.get(size.maxComponent()), 0.01);
    List<Arrangement> all = new ArrayList<>();
    int active = desk.editor().selection().active();
    Scatter selected = desk.editor().document().scatters().recipes().get(active);
    if (selected != null) {
      Scatter like =
          Scatter.of(selected.layout(), model.id()).avoiding(selected.avoided(), selected.margin());
      all.add(
          new Arrangement(
              "As the selected scatter",
              like,
              desk.editor().bench().world().origin(active, new Vector3d())));
    }
    int columns = (int) Math.ceil(Math.sqrt(count));
    Vector3d corner = new Vector3d(-step * (columns - 1) / 2, 0, -step * (columns - 1) / 2);
    all.add(
        new Arrangement(
            "Grid",
            Scatter.of(new ScatterLayout.Grid(columns, 1, step, step), model.id()),
            corner));
    all.add(
        new Arrangement(
            "Line",
            Scatter.of(new ScatterLayout.Grid(count, 1, step, step), model.id()),
            new Vector3d(-step * (count - 1) / 2, 0, 0)));
    double radius = Math.max(step, step * count / (2 * Math.PI));
    all.add(
        new Arrangement(
            "Ring", Scatter.of(new ScatterLayout.Ring(radius, count), model.id()), new Vector3d()));
    return all;
  }

  private static ComboBox<String> choice(String name, List<String> titles) {
    ComboBox<String> box = Controls.growing(new ComboBox<>());
    box.getItems().setAll(titles);
    box.getSelectionModel().selectFirst();
    box.setAccessibleText(name);
    return box;
  }

  private static int index(ComboBox<String> box) {
    return box.getSelectionModel().getSelectedIndex();
  }
}
