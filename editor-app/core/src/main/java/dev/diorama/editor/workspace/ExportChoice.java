package dev.diorama.editor.workspace;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.ExportFormat;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.export.InstancingMode;
import dev.diorama.editor.feature.library.FileType;
import dev.diorama.editor.feature.preset.Preset;
import dev.diorama.editor.project.PresetDestinations;
import dev.diorama.editor.project.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An export's file, contents and options.
 *
 * @param groups see {@link Export}
 * @param ofSelection whether the groups are whatever is selected
 * @param name that of the preset which keeps all this; empty for none
 */
public record ExportChoice(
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

  /** Of the whole scene, to a file that the user has named. */
  public ExportChoice(Path file, ExportOptions options) {
    this(file, Ids.EMPTY, false, options, "", false);
  }

  public static ExportChoice of(Preset preset, PresetDestinations destinations) {
    return new ExportChoice(
        destinations.of(preset),
        preset.groups(),
        false,
        preset.options(),
        preset.name(),
        preset.onSave());
  }

  /** What a file of this name gets when nothing else is said. */
  public static ExportOptions usualOptions(Path file) {
    return ExportFormat.of(file).equals(Optional.of(ExportFormat.HTML))
        ? ExportOptions.WEB
        : ExportOptions.PLAIN;
  }

  /**
   * Proposes an export like the user's last one: in its format and folder, or in {@code otherwise}
   * if there was none. The file is named after {@code stem}, with a number if that exists, since it
   * may be what the scene was made from. Only the last export's own file is proposed again.
   */
  public static ExportChoice recall(Settings settings, String stem, Path otherwise) {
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
        instancing ? usualOptions(file).with(InstancingMode.ALL) : usualOptions(file),
        "",
        false);
  }

  /** Options that change the data are not carried over to other projects. */
  public void remember(Settings settings) {
    settings.setPaths(FILE, Stream.of(file));
    settings.set(FORMAT, format().name());
    settings.set(SELECTION, Boolean.toString(ofSelection));
    settings.set(
        INSTANCING, Boolean.toString(options.equals(ExportOptions.PLAIN.with(InstancingMode.ALL))));
  }

  public ExportChoice with(ExportOptions others) {
    return new ExportChoice(file, groups, ofSelection, others, name, onSave);
  }

  /** Why the file cannot take these options, if it cannot. It may be a project. */
  public Optional<String> problem() {
    Optional<ExportFormat> format = ExportFormat.of(file);
    if (format.isEmpty() && !FileType.PROJECT.matches(file)) {
      return Optional.of(
          "%s must end in one of %s."
              .formatted(
                  file,
                  Stream.concat(
                          Stream.of(ExportFormat.values()).map(ExportFormat::suffix),
                          FileType.PROJECT.suffixes().stream())
                      .collect(Collectors.joining(", .", ".", ""))));
    }
    if (format.isEmpty() && !isLossless()) {
      return Optional.of("A project is always saved whole, so it takes no preset and no options.");
    }
    boolean isGodotScene =
        format.equals(Optional.of(ExportFormat.TSCN)) && options.equals(ExportOptions.GODOT);
    return format.filter(ExportFormat::isGltf).isEmpty()
            && !options.equals(ExportOptions.PLAIN)
            && !isGodotScene
        ? Optional.of(
            "Instancing, and presets for the web or Godot, are for .glb, .gltf and .html only. A .tscn is always made for Godot.")
        : Optional.empty();
  }

  boolean isLossless() {
    return options.equals(ExportOptions.PLAIN) && groups.isEmpty();
  }

  public ExportFormat format() {
    return ExportFormat.of(file).orElseThrow();
  }

  public Export export(Document document) {
    return new Export(document, groups, format(), options);
  }

  public Preset preset(PresetDestinations destinations) {
    return new Preset(name, destinations.pathOf(file), options, groups, onSave);
  }
}
