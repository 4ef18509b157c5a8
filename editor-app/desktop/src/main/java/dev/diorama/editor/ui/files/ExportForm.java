package dev.diorama.editor.ui.files;

import static java.util.stream.Collectors.joining;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.ExportFormat;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.feature.bake.Bake;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.LatestTask;
import dev.diorama.editor.workspace.ExportChoice;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Asks for an {@link ExportChoice}, and shows what it will cost. */
final class ExportForm {
  private final Document document;
  private final Ids selected;
  private final FileLines file;
  private final OptionsForm options;
  private final CostLine costs = new CostLine();
  private final ToggleGroup contents = new ToggleGroup();
  private final RadioButton scene = new RadioButton("The whole scene");
  private final RadioButton selection = new RadioButton("The selection");
  private final RadioButton included = new RadioButton();
  private final MenuButton saved = new MenuButton("Presets");
  private final TextField name = Controls.growing(new TextField());
  private final CheckBox onSave = new CheckBox("Export it on every save");
  private final Button remove = new Button("Remove");
  private final CheckBox bake =
      new CheckBox("Bake it first: light bounces, and the page draws faster");
  private final Node bakeLine = Controls.line("Light", bake);
  private final Button preview = new Button("Preview");
  private final Node costLine = Controls.line("Costs", Controls.growing(costs.node()), preview);
  private final VBox box;
  private Ids groups = Ids.EMPTY;
  private boolean isUpdating = true;
  private boolean isBakeOutOfDate;

  ExportForm(
      Document document,
      Selection nodes,
      ExportChoice first,
      Path base,
      UnaryOperator<Path> browse,
      Consumer<Export> previewing) {
    bake.setId("export-bake");
    preview.setId("export-preview");
    preview.setTooltip(Controls.tooltip("Opens the page in your browser, and writes no file"));
    preview.setOnAction(_ -> previewing.accept(export()));
    this.document = document;
    options = new OptionsForm(document, this::measure);
    selected = nodes.tops(document.nodes());
    file = new FileLines(first.file(), base, browse);
    selection.setId("export-selection");
    selection.setDisable(nodes.isEmpty());
    if (!nodes.isEmpty()) {
      selection.setText("The selection (%s)".formatted(Formatting.count(nodes.size(), "node")));
    }
    included.setMnemonicParsing(false);
    contents.getToggles().addAll(List.of(scene, selection, included));
    name.setId("export-preset");
    name.setAccessibleText("Preset");
    name.setPromptText("Type a name to keep all this in the project");
    onSave.setId("export-on-save");
    onSave.disableProperty().bind(name.textProperty().map(String::isBlank));
    List.of(scene, selection, saved, remove, preview)
        .forEach(control -> control.setMinWidth(Region.USE_PREF_SIZE));
    box =
        Controls.form(
            file.node(),
            Controls.line("Contents", new HBox(16, scene, selection, included)),
            options.node(),
            bakeLine,
            costLine,
            Controls.line("Preset", name, saved, remove),
            Controls.line("", onSave));

    Controls.setShown(remove, false);
    file.format()
        .subscribe(format -> {
          options.fit(format);
          measure();
        });
    file.text().subscribe(this::leavePreset);
    contents.selectedToggleProperty().subscribe(this::measure);
    show(first);
    Optional.ofNullable(Bake.of(document)).ifPresent(this::checkBake);
  }

  private void checkBake(Bake existing) {
    bake.setText("Bake it again first: the scene has changed since");
    new LatestTask()
        .run(
            () -> existing.isOutOfDate(World.of(document)),
            outOfDate -> {
              isBakeOutOfDate = outOfDate;
              offerBaking();
            });
  }

  /** Lists the project's presets, each of which can be taken up or removed. */
  void offer(List<ExportChoice> presets, Consumer<String> removing) {
    for (ExportChoice preset : presets) {
      MenuItem item = new MenuItem(Formatting.oneLine(preset.name()));
      item.setMnemonicParsing(false);
      item.setUserData(preset.name());
      item.setOnAction(_ -> show(preset));
      saved.getItems().add(item);
    }
    saved.setDisable(presets.isEmpty());

    name.textProperty()
        .subscribe(typed ->
            Controls.setShown(
                remove,
                saved.getItems().stream().anyMatch(item -> typed.equals(item.getUserData()))));
    remove.setOnAction(_ -> {
      removing.accept(name.getText());
      saved.getItems().removeIf(item -> name.getText().equals(item.getUserData()));
      saved.setDisable(saved.getItems().isEmpty());
      name.clear();
      name.requestFocus();
    });
  }

  Node node() {
    return box;
  }

  CostLine costs() {
    return costs;
  }

  boolean bakesFirst() {
    return bakeLine.isVisible() && bake.isSelected();
  }

  ExportChoice choice() {
    String preset = name.getText().strip();
    return new ExportChoice(
        file.path(),
        chosenGroups(),
        selection.isSelected(),
        options.options(),
        preset,
        onSave.isSelected() && !preset.isEmpty());
  }

  /** What the form asks for, whatever its file is called. */
  Export export() {
    return new Export(document, chosenGroups(), file.format().getValue(), options.options());
  }

  private void show(ExportChoice choice) {
    isUpdating = true;
    file.show(choice.file());
    groups = choice.ofSelection() ? Ids.EMPTY : choice.groups();
    included.setText(
        groups.stream()
            .limit(10)
            .mapToObj(group ->
                group >= 0 && document.isLive(group) ? NodeNames.of(document, group) : "(gone)")
            .collect(joining(", ")));
    Controls.setShown(included, !groups.isEmpty());
    boolean ofSelection = choice.ofSelection() && !selected.isEmpty();
    contents.selectToggle(ofSelection ? selection : groups.isEmpty() ? scene : included);
    options.show(choice.options());
    name.setText(choice.name());
    onSave.setSelected(choice.onSave());
    isUpdating = false;
    measure();
  }

  /** An export to another file is most often a one-off, which must not move the preset. */
  private void leavePreset() {
    if (!isUpdating && remove.isVisible()) {
      name.clear();
    }
  }

  private void measure() {
    if (!isUpdating) {
      Export export = export();
      costs.show(export);
      Controls.setShown(costLine, export.format().isGltf());
      offerBaking();
      Controls.setShown(preview, export.options().reader() == ExportOptions.Reader.WEB);
    }
  }

  private void offerBaking() {
    Export export = export();
    boolean isForWeb =
        export.format() == ExportFormat.HTML
            || export.options().reader() == ExportOptions.Reader.WEB;
    Controls.setShown(bakeLine, export.wouldGainByBaking() || (isForWeb && isBakeOutOfDate));
  }

  private Ids chosenGroups() {
    return selection.isSelected() ? selected : included.isSelected() ? groups : Ids.EMPTY;
  }
}
