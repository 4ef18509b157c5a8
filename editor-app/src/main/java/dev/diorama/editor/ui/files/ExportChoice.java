package dev.diorama.editor.ui.files;

import dev.diorama.editor.export.Format;
import dev.diorama.editor.project.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** What the export form asks. All but the file's name is remembered between runs. */
record ExportChoice(Path file, Format format, boolean selectionOnly, boolean instancing) {
  private static final String FOLDER = "export folder";
  private static final String FORMAT = "export format";
  private static final String SELECTION = "export selection";
  private static final String INSTANCING = "export instancing";

  /** The last choice, for a file of this name; in {@code otherwise} if there was none. */
  static ExportChoice recall(Settings settings, String stem, Path otherwise) {
    Format format =
        Arrays.stream(Format.values())
            .filter(each -> each.name().equals(settings.get(FORMAT)))
            .findFirst()
            .orElse(Format.GLB);
    Path folder =
        settings.paths(FOLDER).stream().filter(Files::isDirectory).findFirst().orElse(otherwise);
    return new ExportChoice(
        folder.resolve(stem + "." + format.suffix()),
        format,
        Boolean.parseBoolean(settings.get(SELECTION)),
        Boolean.parseBoolean(settings.get(INSTANCING)));
  }

  void remember(Settings settings) {
    settings.setPaths(FOLDER, Stream.ofNullable(file.getParent()));
    settings.set(FORMAT, format.name());
    settings.set(SELECTION, Boolean.toString(selectionOnly));
    settings.set(INSTANCING, Boolean.toString(instancing));
  }
}
