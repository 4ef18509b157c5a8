package dev.diorama.editor.ui.inspector;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Variants;
import dev.diorama.editor.feature.lighting.Environment;
import dev.diorama.editor.feature.lighting.ImportEnvironment;
import dev.diorama.editor.ui.actions.BakeActions;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.SavedProperties;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.fields.FieldBinding;
import dev.diorama.editor.ui.fields.FieldForm;
import dev.diorama.editor.ui.library.LibraryPanel;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/**
 * The scene's sun, sky, exposure and variant, which the inspector shows while nothing is selected.
 */
final class EnvironmentPanel {
  private final List<Section> sections;
  private final Label skyName = new Label();
  private final Button removeSky;
  private final ComboBox<String> variants =
      Controls.comboBox(
          "Material variant",
          List.of(),
          name -> name.isEmpty() ? "None" : Formatting.oneLine(name));
  private final VBox box = new VBox();

  EnvironmentPanel(
      WindowContext context,
      LibraryPanel library,
      Action importPanorama,
      BakeActions baking,
      SavedProperties saved) {
    FieldForm sun =
        new FieldForm(
            context,
            library,
            "environment.sunAzimuth",
            "environment.sunElevation",
            "environment.sunStrength");
    FieldForm sky =
        new FieldForm(context, library, "environment.skyStrength", "environment.skyTurn");
    sky.row("environment.skyTurn").onlyIf(Environment.PANORAMA::has);
    FieldForm materials = new FieldForm(context, library, "variant");
    materials
        .<String>row("variant")
        .withControl(this::bindVariants)
        .onlyIf((document, _) -> !Variants.names(document.model()).isEmpty());
    removeSky =
        Controls.formButton(
            Action.of(
                "Remove", () -> context.workspace().start(new ImportEnvironment(null), _ -> {})));
    sections =
        List.of(
            new FieldSection("Sun", sun),
            new FieldSection("Sky", sky)
                .withLine(
                    Controls.line(
                        "Panorama",
                        skyName,
                        Controls.spacer(),
                        removeSky,
                        Controls.formButton(Action.of("Import…", importPanorama::run)))),
            new FieldSection(
                "Atmosphere",
                new FieldForm(
                    context,
                    library,
                    "environment.ambient",
                    "environment.fogDistance",
                    "environment.fogColour")),
            new FieldSection(
                "Camera",
                new FieldForm(
                    context,
                    library,
                    "environment.exposure",
                    "environment.bloom",
                    "environment.toneMapped")),
            new BakeSection(context.editor(), baking),
            new FieldSection("Materials", materials));
    sections.forEach(section -> box.getChildren().add(Controls.styled(section.node(), "section")));
    sections.forEach(section -> Folding.install(section.node(), "folded.environment.", saved));
    box.getChildren()
        .add(
            Controls.styled(
                new VBox(Controls.paragraph("Select a node to see its settings here.", "muted")),
                "section"));
  }

  Node node() {
    return box;
  }

  void show(Document document) {
    List<String> names =
        Stream.concat(Stream.of(""), Variants.names(document.model()).stream()).toList();
    if (!names.equals(variants.getItems())) {
      variants.getItems().setAll(names);
      variants.setValue(Variants.chosen(document));
    }
    sections.forEach(section -> Controls.setShown(section.node(), section.show(document, 0)));
    Environment.SkyImage panorama = Environment.PANORAMA.get(document, 0);
    skyName.setText(panorama == null ? "Built in" : Formatting.oneLine(panorama.name()));
    Controls.setShown(removeSky, panorama != null);
  }

  /** The field is any text, of which only the models' variants are of use. */
  private Node bindVariants(FieldBinding<String> binding) {
    variants.setId("variant");
    binding.onShow(variants::setValue);
    variants
        .valueProperty()
        .subscribe((_, name) -> {
          if (name != null
              && !name.equals(Variants.chosen(binding.context().editor().document()))) {
            binding.apply(name);
          }
        });
    return variants;
  }
}
