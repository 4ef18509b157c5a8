package dev.diorama.editor.ui.files;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.export.Format;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/**
 * The file, its format, and what goes in it. The file's suffix and the format follow each other.
 */
final class ExportForm {
  private final Path folder;
  private final TextField file = Controls.growing(new TextField());
  private final ComboBox<Format> format =
      Controls.growing(new ComboBox<>(FXCollections.observableArrayList(Format.values())));
  private final RadioButton selection = new RadioButton();
  private final CheckBox instancing = new CheckBox("Write instances as EXT_mesh_gpu_instancing");
  private final VBox box;

  ExportForm(ExportChoice last, int selected, UnaryOperator<Path> browse) {
    folder = last.file().resolveSibling(".").normalize();
    file.setId("export-file");
    file.setAccessibleText("File");
    file.setText(last.file().toString());
    file.textProperty().subscribe(text -> suffixOf(text).ifPresent(format::setValue));
    format.setId("export-format");
    format.setAccessibleText("Format");
    format.setConverter(new FormatNames());
    format
        .valueProperty()
        .subscribe((_, chosen) -> {
          if (suffixOf(file.getText()).filter(typed -> typed != chosen).isPresent()) {
            file.setText(FileNames.stem(file.getText()) + "." + chosen.suffix());
          }
        });

    RadioButton scene = new RadioButton("The whole scene");
    selection.setText(
        selected == 0
            ? "The selection"
            : "The selection (%s)".formatted(Words.count(selected, "node")));
    selection.setId("export-selection");
    selection.setDisable(selected == 0);
    new ToggleGroup().getToggles().addAll(List.of(scene, selection));
    (last.selectionOnly() && selected > 0 ? selection : scene).setSelected(true);
    instancing.setMnemonicParsing(false);
    instancing.setSelected(last.instancing());
    instancing
        .disableProperty()
        .bind(format.valueProperty().map(chosen -> !chosen.hasInstancing()));

    Button choose = new Button("Browse…");
    choose.setMinWidth(Region.USE_PREF_SIZE);
    choose.setOnAction(_ -> {
      file.setText(browse.apply(choice().file()).toString());
      file.requestFocus();
    });
    box =
        Controls.styled(
            new VBox(
                Controls.line("File", file, choose),
                Controls.line("Format", format),
                Controls.line("Contents", new HBox(16, scene, selection)),
                Controls.line("", instancing),
                Controls.line(
                    "",
                    Controls.paragraph(
                        "Smaller and quicker to load, but not every tool reads it.", "facts"))),
            "form");
  }

  Node node() {
    return box;
  }

  ExportChoice choice() {
    Format chosen = format.getValue();
    String name =
        file.getText()
            .strip()
            .replaceFirst("^~(?=/)", Matcher.quoteReplacement(System.getProperty("user.home")));
    if (name.isEmpty() || Files.isDirectory(folder.resolve(name))) {
      throw new Refusal("Nothing was exported: the file needs a name.");
    }
    Path path = folder.resolve(suffixOf(name).isPresent() ? name : name + "." + chosen.suffix());
    return new ExportChoice(
        path, chosen, selection.isSelected(), instancing.isSelected() && chosen.hasInstancing());
  }

  private static Optional<Format> suffixOf(String name) {
    String lower = name.strip().toLowerCase(Locale.ROOT);
    return Arrays.stream(Format.values())
        .filter(each -> lower.endsWith("." + each.suffix()))
        .findFirst();
  }

  private static final class FormatNames extends StringConverter<Format> {
    @Override
    public String toString(@Nullable Format each) {
      return each == null ? "" : ".%s   %s".formatted(each.suffix(), each.description());
    }

    @Override
    public Format fromString(String text) {
      throw new UnsupportedOperationException("The list is not editable.");
    }
  }
}
