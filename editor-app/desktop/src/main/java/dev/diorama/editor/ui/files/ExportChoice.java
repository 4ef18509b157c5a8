package dev.diorama.editor.ui.files;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Preset;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.ExportFormat;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.export.InstancingMode;
import dev.diorama.editor.project.PresetDestinations;
import dev.diorama.editor.project.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the export form asks.
 *
 * @param groups see {@link Export}
 * @param ofSelection whether the groups are whatever is selected
 * @param name that of the preset which keeps all this; empty for none
 */
record ExportChoice(
    Path file,
    Ids groups,
    boolean ofSelection,
    ExportOptions options,
    String name,
    boolean onSave) {
  private static final String FILE = "export file";
  private static final String FORMAT = "export format";
  private static final String SELECTION = "export selection";
  private static final String INSTANCING = "export instancing";

  static ExportChoice of(Preset preset, PresetDestinations destinations) {
    return new ExportChoice(
        destinations.of(preset),
        preset.groups(),
        false,
        ExportOptions.of(preset),
        preset.name(),
        preset.onSave());
  }

  /**
   * The last run's choice, for a file of about this name; in {@code otherwise} if there was none. A
   * file that exists may be what the scene was made from, so only the last export is proposed
   * again.
   */
  static ExportChoice recall(Settings settings, String stem, Path otherwise) {
    ExportFormat format =
        Arrays.stream(ExportFormat.values())
            .filter(each -> each.name().equals(settings.get(FORMAT)))
            .findFirst()
            .orElse(ExportFormat.GLB);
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
    boolean instancing = Boolean.parseBoolean(settings.get(INSTANCING));
    return new ExportChoice(
        file,
        Ids.EMPTY,
        Boolean.parseBoolean(settings.get(SELECTION)),
        format == ExportFormat.HTML
            ? ExportOptions.WEB
            : ExportOptions.PLAIN.with(instancing ? InstancingMode.ALL : InstancingMode.NONE),
        "",
        false);
  }

  /** Options that change the data are not carried over to other projects. */
  void remember(Settings settings) {
    settings.setPaths(FILE, Stream.of(file));
    settings.set(FORMAT, format().name());
    settings.set(SELECTION, Boolean.toString(ofSelection));
    settings.set(
        INSTANCING, Boolean.toString(options.equals(ExportOptions.PLAIN.with(InstancingMode.ALL))));
  }

  ExportFormat format() {
    return ExportFormat.of(file).orElseThrow();
  }

  Export export(Document document) {
    return new Export(document, groups, format(), options);
  }

  Preset preset(PresetDestinations destinations) {
    return new Preset(name, destinations.pathOf(file), options.json(), groups, onSave);
  }
}
