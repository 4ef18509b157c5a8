package dev.diorama.editor.ui.files;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.OperatingSystem;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.export.ExportFormat;
import dev.diorama.editor.ui.common.Controls;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** An export's file and its format. The file's suffix and the format follow each other. */
final class FileLines {
  private static final String PAGE = "index.html";

  private final TextField file = Controls.growing(new TextField());
  private final ComboBox<ExportFormat> format =
      Controls.comboBox(
          "Format",
          List.of(ExportFormat.values()),
          each -> ".%s   %s".formatted(each.suffix(), each.description()));
  private final VBox box;
  private final Path folder;

  /** A relative path starts at {@code folder}. */
  FileLines(Path first, Path folder, UnaryOperator<Path> browse) {
    this.folder = folder;
    file.setId("export-file");
    file.setAccessibleText("File");
    file.textProperty().subscribe(text -> suffixOf(text).ifPresent(format::setValue));
    format.setId("export-format");
    format.valueProperty().subscribe((_, chosen) -> rename(chosen));
    Button choose = new Button("Browse…");
    choose.setMinWidth(Region.USE_PREF_SIZE);
    choose.setOnAction(_ -> {
      file.setText(browse.apply(path()).toString());
      file.requestFocus();
    });
    show(first);
    Label destination = Controls.label("", "muted", "destination");
    destination
        .textProperty()
        .bind(
            Bindings.createStringBinding(
                this::destination, file.textProperty(), format.valueProperty()));
    box =
        Controls.form(
            new VBox(2, Controls.line("File", file, choose), Controls.line("", destination)),
            Controls.line("Format", format));
  }

  Node node() {
    return box;
  }

  ObservableValue<ExportFormat> format() {
    return format.valueProperty();
  }

  ObservableValue<String> text() {
    return file.textProperty();
  }

  void show(Path path) {
    file.setText(path.toString());
  }

  private String destination() {
    try {
      return "Writes " + abbreviated(path());
    } catch (Refusal _) {
      return "A relative path starts at " + abbreviated(folder);
    }
  }

  /** With a tilde for the home folder, where that is the custom. */
  private static Path abbreviated(Path path) {
    Path home = Path.of(System.getProperty("user.home"));
    return OperatingSystem.CURRENT != OperatingSystem.WINDOWS && path.startsWith(home)
        ? Path.of("~").resolve(home.relativize(path))
        : path;
  }

  Path path() {
    try {
      return typedPath();
    } catch (InvalidPathException e) {
      throw new Refusal("%s is no file's name: %s.".formatted(file.getText(), e.getReason()), e);
    }
  }

  private Path typedPath() {
    String name =
        file.getText()
            .strip()
            .replaceFirst("^~(?=/)", Matcher.quoteReplacement(System.getProperty("user.home")));
    Path typed = folder.resolve(name);
    if (format.getValue() == ExportFormat.HTML && !name.isEmpty() && suffixOf(name).isEmpty()) {
      return typed.resolve(PAGE);
    }
    if (name.isEmpty() || Files.isDirectory(typed)) {
      throw new Refusal("The file needs a name.");
    }
    return suffixOf(name).isPresent()
        ? typed
        : folder.resolve(name + "." + format.getValue().suffix());
  }

  /** A page gets a folder of its own, which can be put on a server as it is. */
  private void rename(ExportFormat chosen) {
    String text = file.getText().strip();
    if (suffixOf(text).filter(typed -> typed != chosen).isPresent()) {
      String stem = FileNames.stem(text).replaceFirst("[/\\\\]index$", "");
      file.setText(
          chosen == ExportFormat.HTML
              ? Path.of(stem, PAGE).toString()
              : stem + "." + chosen.suffix());
    }
  }

  private static Optional<ExportFormat> suffixOf(String name) {
    String lower = name.strip().toLowerCase(Locale.ROOT);
    return Arrays.stream(ExportFormat.values())
        .filter(each -> lower.endsWith("." + each.suffix()))
        .findFirst();
  }
}
