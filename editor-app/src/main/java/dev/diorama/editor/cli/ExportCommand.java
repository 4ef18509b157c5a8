package dev.diorama.editor.cli;

import dev.diorama.assets.Progress;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.Flattened;
import dev.diorama.editor.export.Format;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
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

  @Option(
      names = "--instancing",
      description = "Lists the nodes that share a mesh with EXT_mesh_gpu_instancing.")
  private boolean instancing;

  @Mixin private Inputs inputs;
  @Spec private CommandSpec command;

  @Override
  public void run() {
    Format format = Format.of(output).orElseThrow(this::unknownSuffix);
    if (instancing && !format.hasInstancing()) {
      throw new ParameterException(
          command.commandLine(), "--instancing is for .glb and .gltf only.");
    }
    Export export = new Export(Flattened.of(inputs.open(files).value()), format, instancing);
    export.cautions().forEach(inputs::warn);
    export.write(output, Progress.NONE);
  }

  private ParameterException unknownSuffix() {
    List<String> suffixes =
        Stream.of(Format.values()).map(format -> "." + format.suffix()).toList();
    return new ParameterException(
        command.commandLine(),
        "%s must end in one of %s.".formatted(output, String.join(", ", suffixes)));
  }
}
