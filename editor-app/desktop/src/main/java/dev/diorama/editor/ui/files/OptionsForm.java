package dev.diorama.editor.ui.files;

import dev.diorama.assets.web.TextureCodec;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.export.ExportFormat;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.export.ExportOptions.Reader;
import dev.diorama.editor.export.InstancingMode;
import dev.diorama.editor.ui.common.Controls;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.VBox;

/** The export form's lines for glTF: the target, instancing, textures and compression. */
final class OptionsForm {
  private final ComboBox<Reader> reader =
      Controls.comboBox(
          "Made for",
          List.of(Reader.values()),
          each ->
              switch (each) {
                case ANY -> "Any tool: the scene as it is";
                case WEB -> "The web: small, and quick to draw";
                case GODOT -> "Godot: collision becomes bodies";
              });
  private final ComboBox<InstancingMode> instancing =
      Controls.comboBox(
          "Instances",
          List.of(InstancingMode.values()),
          each ->
              switch (each) {
                case NONE -> "Plain nodes, which every tool reads";
                case GROUPS -> "GPU instancing in the groups that are marked for it";
                case ALL -> "GPU instancing (EXT_mesh_gpu_instancing)";
              });
  private final ComboBox<TextureCodec> codec =
      Controls.comboBox(
          "Texture format",
          List.of(TextureCodec.values()),
          each ->
              switch (each) {
                case AUTO -> "KTX2 if there are many";
                case KEEP -> "As they are";
                case JPEG, KTX2 -> each.name();
              });
  private final ComboBox<Integer> largest =
      Controls.comboBox(
          "Largest texture",
          List.of(0, 4096, 2048, 1024, 512, 256, 128, 64),
          side -> side == 0 ? "Any size" : "At most %d pixels".formatted(side));
  private final CheckBox atlases = new CheckBox("Pack pictures into atlases");
  private final CheckBox compress = new CheckBox("Quantise and compress geometry");
  private final PageForm page;
  private final VBox box;
  private ExportFormat format = ExportFormat.GLB;

  OptionsForm(Document document, Runnable changed) {
    page = new PageForm(document, changed);
    Controls.setShown(page.node(), false);
    reader.setId("export-reader");
    VBox web =
        Controls.form(
            Controls.line("Textures", codec, largest),
            Controls.line("", atlases, compress),
            page.node());
    box =
        Controls.form(
            Controls.line("Made for", reader), Controls.line("Instances", instancing), web);
    show(ExportOptions.PLAIN);
    reader.valueProperty().subscribe(now -> Controls.setShown(web, now == Reader.WEB));
    instancing.disableProperty().bind(reader.valueProperty().isEqualTo(Reader.GODOT));
    reader
        .valueProperty()
        .subscribe((_, now) ->
            instancing.setValue(now == Reader.WEB ? InstancingMode.ALL : InstancingMode.NONE));
    Stream.of(reader, instancing, codec, largest)
        .forEach(each -> each.valueProperty().subscribe((_, _) -> changed.run()));
    Stream.of(compress, atlases)
        .forEach(each -> each.selectedProperty().subscribe((_, _) -> changed.run()));
  }

  Node node() {
    return box;
  }

  void show(ExportOptions options) {
    reader.setValue(options.reader());
    instancing.setValue(options.instancing());
    compress.setSelected(options.compress());
    codec.setValue(options.textures());
    largest.setValue(options.largestTexture());
    atlases.setSelected(options.atlases());
    page.show(options.page());
  }

  /** Choosing a page sets the target to the web, and leaving that format resets it. */
  void fit(ExportFormat next) {
    box.setDisable(!next.isGltf());
    Controls.setShown(box, next != ExportFormat.TSCN);
    if (next == ExportFormat.HTML || format == ExportFormat.HTML) {
      reader.setValue(next == ExportFormat.HTML ? Reader.WEB : Reader.ANY);
    }
    Controls.setShown(page.node(), next == ExportFormat.HTML);
    format = next;
  }

  ExportOptions options() {
    return box.isDisable()
        ? ExportOptions.PLAIN
        : new ExportOptions(
            reader.getValue(),
            instancing.getValue(),
            compress.isSelected(),
            largest.getValue(),
            codec.getValue(),
            atlases.isSelected(),
            page.options());
  }
}
