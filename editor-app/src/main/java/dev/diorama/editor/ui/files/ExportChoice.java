package dev.diorama.editor.ui.files;

import dev.diorama.editor.export.Format;
import dev.diorama.editor.project.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the export form asks. It is remembered between runs. */
record ExportChoice(Path file, Format format, boolean selectionOnly, boolean instancing) {
  private static final String FILE = "export file";
  private static final String FORMAT = "export format";
  private static final String SELECTION = "export selection";
  private static final String INSTANCING = "export instancing";

  /**
   * The last choice, for a file of about this name; in {@code otherwise} if there was none. A file
   * that exists may be what the scene was made from, so only the last export is proposed again.
   */
  static ExportChoice recall(Settings settings, String stem, Path otherwise) {
    Format format =
        Arrays.stream(Format.values())
            .filter(each -> each.name().equals(settings.get(FORMAT)))
            .findFirst()
            .orElse(Format.GLB);
    List<Path> last = settings.paths(FILE);
    Path folder =
        last.stream()
            .map(Path::getParent)
            .filter(Objects::nonNull)
            .filter(Files::isDirectory)
            .findFirst()
            .orElse(otherwise);
    Path file =
        IntStream.iterate(1, number -> number + 1)
            .mapToObj(number ->
                folder.resolve(stem + (number == 1 ? "" : "-" + number) + "." + format.suffix()))
            .filter(each -> last.contains(each) || !Files.exists(each))
            .findFirst()
            .orElseThrow();
    return new ExportChoice(
        file,
        format,
        Boolean.parseBoolean(settings.get(SELECTION)),
        Boolean.parseBoolean(settings.get(INSTANCING)));
  }

  void remember(Settings settings) {
    settings.setPaths(FILE, Stream.of(file));
    settings.set(FORMAT, format.name());
    settings.set(SELECTION, Boolean.toString(selectionOnly));
    settings.set(INSTANCING, Boolean.toString(instancing));
  }
}
