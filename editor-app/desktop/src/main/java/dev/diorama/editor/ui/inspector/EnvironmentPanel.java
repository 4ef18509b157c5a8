package dev.diorama.editor.ui.inspector;

import dev.diorama.assets.json.Json;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Environment;
import dev.diorama.editor.document.Environment.Dial;
import dev.diorama.editor.document.Variants;
import dev.diorama.editor.edit.Edit;
import dev.diorama.editor.edit.SetEnvironment;
import dev.diorama.editor.edit.SetPanorama;
import dev.diorama.editor.edit.SetPreference;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.WindowContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/**
 * The scene's sun, sky, exposure and variant, which the inspector shows while nothing is selected.
 */
final class EnvironmentPanel {
  private static final String OWN_MATERIALS = "None";

  private final WindowContext desk;
  private final Fields<Document> fields;
  private final ComboBox<String> variants = Controls.growing(new ComboBox<>());
  private final VBox box = new VBox();
  private boolean showing;

  EnvironmentPanel(WindowContext desk, Action importPanorama) {
    this.desk = desk;
    fields = new Fields<>(desk);
    Predicate<Document> imported = document -> document.library().panorama() != null;
    Label source = Controls.growing(Controls.label("", "muted"));
    fields.onShow(document ->
        source.setText(
            Optional.ofNullable(document.library().panorama())
                .map(it -> Formatting.oneLine(it.name()))
                .orElse("Built in")));
    Action builtIn = Action.of("Remove", () -> desk.editor().apply(new SetPanorama(null)));

    section(
        "Sun",
        dial("Direction", "Sun direction", Dial.SUN_AZIMUTH),
        dial("Height", "Sun height", Dial.SUN_ELEVATION),
        dial("Strength", "Sun strength", Dial.SUN_STRENGTH));
    section(
        "Sky",
        Controls.row(
            "line",
            source,
            fields.when(imported, Controls.plain(builtIn)),
            Controls.plain(Action.of("Import .hdr…", importPanorama::run))),
        dial("Strength", "Sky strength", Dial.SKY_STRENGTH),
        fields.when(imported, dial("Turn", "Sky turn", Dial.SKY_TURN)));
    section(
        "Camera",
        dial("Exposure", "Exposure", Dial.EXPOSURE),
        fields.check(
            "Tone mapping (Khronos PBR Neutral)",
            document -> Environment.of(Environment.settings(document)).toneMapped(),
            on ->
                new SetEnvironment(
                    "Change tone mapping", settings -> Environment.withToneMapping(settings, on))));
    fields.when(
        document -> !Variants.names(document.model()).isEmpty(),
        section("Materials", Controls.line("Variant", variants)));
    variants.setId("variant");
    variants.setAccessibleText("Material variant");
    variants
        .getSelectionModel()
        .selectedIndexProperty()
        .subscribe((_, index) -> choose(index.intValue()));
    box.getChildren()
        .add(
            Controls.styled(
                new VBox(
                    Controls.paragraph(
                        "Click something in the viewport or in the scene tree to inspect it.",
                        "muted")),
                "section"));
  }

  Node node() {
    return box;
  }

  void show(Document document) {
    showing = true;
    fields.show(document);
    List<String> names = Variants.names(document.model());
    List<String> titles = Stream.concat(Stream.of(OWN_MATERIALS), names.stream()).toList();
    if (!titles.equals(variants.getItems())) {
      variants.getItems().setAll(titles);
    }
    variants.getSelectionModel().select(names.indexOf(Variants.chosen(document)) + 1);
    showing = false;
  }

  private void choose(int index) {
    if (!showing && index >= 0) {
      String name = index == 0 ? "" : variants.getItems().get(index);
      desk.editor().apply(new SetPreference("Switch variant", Variants.PREFERENCE, Json.of(name)));
    }
  }

  private Node section(String title, Node... lines) {
    VBox section = Controls.styled(new VBox(Controls.label(title, "section-title")), "section");
    section.getChildren().addAll(lines);
    box.getChildren().add(section);
    return section;
  }

  private Node dial(String caption, String name, Dial dial) {
    Function<Document, Float> value = document -> dial.in(Environment.settings(document));
    Function<UnaryOperator<Float>, Edit> change =
        to -> SetEnvironment.of("Change " + name.toLowerCase(Locale.ROOT), dial, to);
    EditSlider slider =
        new EditSlider(desk.editor(), name, dial.min(), dial.max(), to -> change.apply(_ -> to));
    fields.onShow(document -> slider.show(value.apply(document)));
    StackPane number =
        new StackPane(
            fields.number(
                name,
                "",
                (dial.max() - dial.min()) / 400,
                value,
                to -> change.apply(was -> Fields.changed(was, to))));
    number.setMinWidth(60);
    number.setMaxWidth(60);
    return Controls.line(caption, slider.node(), number);
  }
}
