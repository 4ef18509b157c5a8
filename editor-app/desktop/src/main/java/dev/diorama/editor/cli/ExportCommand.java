package dev.diorama.editor.cli;

import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Preset;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.ExportFormat;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.export.PreparedExport;
import dev.diorama.editor.project.FileType;
import dev.diorama.editor.project.PresetDestinations;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.project.UserFolders;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "export", description = "Converts a scene, or merges several.")
@SuppressWarnings("NullAway.Init")
final class ExportCommand implements Runnable {
  @Parameters(
      paramLabel = "IN",
      arity = "1..*",
      description = "A .gltf, .glb, .diorama or image. Several each get a group of their name.")
  private List<Path> files;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "The file to write. Its suffix picks the format.")
  private @Nullable Path output;

  @Option(
      names = "--preset",
      paramLabel = "NAME",
      description = "web, godot, or a preset of the project, which also supplies OUT.")
  private @Nullable String presetName;

  @Mixin private ExportFlags flags;

  @Option(
      names = "--allow-write",
      paramLabel = "DIR",
      description = "Lets the project's preset write under this folder too.")
  private List<Path> allowed = List.of();

  @Mixin private Inputs inputs;
  @Spec private CommandSpec command;

  @Override
  public void run() {
    if (presetName == null) {
      // Wrong usage is told before a large file is read.
      Path file = requiredOutput();
      ExportOptions options =
          checked(
              ExportFormat.of(file).equals(Optional.of(ExportFormat.HTML))
                  ? ExportOptions.WEB
                  : ExportOptions.PLAIN,
              file);
      write(inputs.open(files).value(), Ids.EMPTY, options, file);
      return;
    }
    Document document = inputs.open(files).value();
    Optional<Preset> saved = Preset.named(presetName, document);
    if (saved.isPresent()) {
      Path file = output == null ? destination(saved.get()) : output;
      write(document, saved.get().groups(), checked(ExportOptions.of(saved.get()), file), file);
    } else {
      ExportOptions options =
          ExportOptions.builtIn(presetName).orElseThrow(() -> unknown(document));
      write(document, Ids.EMPTY, checked(options, requiredOutput()), requiredOutput());
    }
  }

  private void write(Document document, Ids groups, ExportOptions options, Path file) {
    if (FileType.PROJECT.matches(file)) {
      ProjectFile.write(document, file, Progress.NONE);
      return;
    }
    ExportFormat format = ExportFormat.of(file).orElseThrow();
    PreparedExport prepared =
        new Export(document, groups, format, options)
            .prepare(UserFolders.textureCache(), new Percentages(command.commandLine().getErr()));
    prepared.cautions().forEach(inputs::warn);
    if (format.isGltf() && (presetName != null || format == ExportFormat.HTML)) {
      command.commandLine().getOut().println(prepared.costs().line());
    }
    if (output == null) {
      UserFolders.made(file.toAbsolutePath().resolveSibling("."));
    }
    prepared.write(file, Progress.NONE);
  }

  /** The preset's options under those of the command line, if the file can take them. */
  private ExportOptions checked(ExportOptions preset, Path file) {
    ExportOptions options = flags.over(preset);
    Optional<ExportFormat> format = ExportFormat.of(file);
    if (format.isEmpty() && !FileType.PROJECT.matches(file)) {
      throw wrongUsage("%s must end in one of %s.".formatted(file, suffixes()));
    }
    if (format.isEmpty() && presetName != null) {
      throw wrongUsage("--preset makes no project.");
    }
    if (format.filter(ExportFormat::isGltf).isEmpty() && !options.equals(ExportOptions.PLAIN)) {
      throw wrongUsage(
          "--instancing, and presets for the web or Godot, are for .glb, .gltf and .html only.");
    }
    if (options.reader() != ExportOptions.Reader.ANY) {
      spareInputs(file);
    }
    return options;
  }

  private void spareInputs(Path file) {
    if (files.stream()
        .map(PresetDestinations::target)
        .anyMatch(PresetDestinations.target(file)::equals)) {
      throw new Refusal(
          "%s is an input, and an export for the web or Godot loses some of it. Name another file."
              .formatted(file));
    }
  }

  private Path destination(Preset preset) {
    PresetDestinations destinations =
        new PresetDestinations(files.getFirst(), UserFolders.standard());
    Path file = destinations.of(preset);
    if (!destinations.isWithin(file, allowed) && !destinations.isAgreed(file)) {
      Path target = PresetDestinations.target(file);
      throw new Refusal(
          "%s: the preset %s would write %s, which you have not agreed to. To let it, add --allow-write %s"
              .formatted(files.getFirst(), preset.name(), target, target.getParent()));
    }
    return file;
  }

  private Path requiredOutput() {
    if (output == null) {
      throw wrongUsage("Missing required option: '--output=OUT'");
    }
    return output;
  }

  private ParameterException unknown(Document document) {
    Stream<String> names =
        Stream.concat(Preset.all(document).stream().map(Preset::name), Stream.of("web", "godot"));
    return wrongUsage(
        "%s has no preset called %s. There are: %s."
            .formatted(
                files.getFirst(), presetName, names.distinct().collect(Collectors.joining(", "))));
  }

  private static String suffixes() {
    return Stream.concat(
            Stream.of(ExportFormat.values()).map(ExportFormat::suffix),
            Stream.of(ProjectFile.SUFFIX))
        .collect(Collectors.joining(", .", ".", ""));
  }

  private ParameterException wrongUsage(String message) {
    return new ParameterException(command.commandLine(), message);
  }
}
