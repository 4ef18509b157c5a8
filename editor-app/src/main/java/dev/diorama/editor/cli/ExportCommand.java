package dev.diorama.editor.cli;

import dev.diorama.assets.Progress;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.Flattened;
import dev.diorama.editor.export.Format;
import java.nio.file.Path;
import java.util.List;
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
      required = true,
      description = "The file to write. Its suffix picks the format.")
  private Path output;

  @Mixin private Inputs inputs;
  @Spec private CommandSpec command;

  @Override
  public void run() {
    Format format =
        Format.of(output)
            .orElseThrow(() ->
                new ParameterException(command.commandLine(), "No format ends like " + output));
    Export export = new Export(Flattened.of(inputs.open(files).value()), format);
    export.cautions().forEach(inputs::warn);
    export.write(output, Progress.NONE);
  }
}
