package dev.diorama.editor.cli;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.export.ExportFormat;
import dev.diorama.editor.feature.library.FileType;
import dev.diorama.editor.workspace.ExportChoice;
import dev.diorama.editor.workspace.Exporter;
import dev.diorama.editor.workspace.Workspace;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** How {@code export} and {@code run} write their result. */
final class Outputs {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "The file to write. Its suffix picks the format.")
  private @Nullable Path output;

  @Option(
      names = "--preset",
      paramLabel = "NAME",
      description = "web, godot, or a preset of the project, which also supplies OUT.")
  private String preset = "";

  @Mixin
  @SuppressWarnings("NullAway.Init")
  private ExportFlags flags;

  @Option(
      names = "--allow-write",
      paramLabel = "DIR",
      description = "Lets the project's preset write under this folder too.")
  private List<Path> allowed = List.of();

  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init")
  private CommandSpec command;

  @Nullable Path file() {
    return output;
  }

  List<Path> allowed() {
    return allowed;
  }

  boolean isAskedFor() {
    return output != null || !preset.isEmpty();
  }

  /** Reports wrong usage before a large file is read. A preset is known only after that. */
  void checkEarly() {
    if (preset.isEmpty()) {
      var _ =
          checked(new ExportChoice(requiredOutput(), ExportChoice.usualOptions(requiredOutput())));
    }
  }

  void write(Workspace workspace) {
    Document document = workspace.project().document();
    Exporter exporter = workspace.exports().exporter();
    List<String> presets = Exporter.presetNames(document);
    if (!preset.isEmpty() && !presets.contains(preset)) {
      throw wrongUsage(
          "%s has no preset called %s. There are: %s."
              .formatted(
                  exporter.inputs().isEmpty() ? "The scene" : exporter.inputs().getFirst(),
                  preset,
                  String.join(", ", presets)));
    }
    ExportChoice choice =
        checked(exporter.choose(document, preset, output).orElseThrow(this::noOutput));
    exporter.refuseToDestroyInput(document, choice);
    if (FileType.PROJECT.matches(choice.file())) {
      workspace.saver().saveTo(choice.file(), () -> {});
      return;
    }
    exporter.staleSources(document).ifPresent(workspace.frontend().messages()::warn);
    ProgressPrinter progress = new ProgressPrinter(command.commandLine().getErr(), "preparing");
    workspace
        .jobs()
        .onChange(() -> workspace.jobs().running().forEach(job -> progress.show(job.percent())));
    workspace
        .exports()
        .run(
            choice,
            prepared -> {
              if (choice.format().isGltf()
                  && (!preset.isEmpty() || choice.format() == ExportFormat.HTML)) {
                report().println(prepared.costs(choice.options()).line());
              }
              if (choice.format() == ExportFormat.HTML
                  && choice.export(document).wouldGainByBaking()) {
                report()
                    .println(
                        "The lamps are not baked. The command {\"do\": \"bake\"} adds the light that bounces, and makes the page quicker.");
              }
            });
  }

  /** The standard output of {@code run} is its answers' alone. */
  private PrintWriter report() {
    return command.name().equals("run")
        ? command.commandLine().getErr()
        : command.commandLine().getOut();
  }

  /** With the options of the command line over the preset's, if the file can take them. */
  private ExportChoice checked(ExportChoice choice) {
    ExportChoice whole = choice.with(flags.over(choice.options()));
    if (!preset.isEmpty() && FileType.PROJECT.matches(whole.file())) {
      throw wrongUsage("--preset makes no project.");
    }
    whole
        .problem()
        .ifPresent(problem -> {
          throw wrongUsage(problem);
        });
    return whole;
  }

  private Path requiredOutput() {
    if (output == null) {
      throw noOutput();
    }
    return output;
  }

  private ParameterException noOutput() {
    return wrongUsage("Missing required option: '--output=OUT'");
  }

  private ParameterException wrongUsage(String message) {
    return new ParameterException(command.commandLine(), message);
  }
}
