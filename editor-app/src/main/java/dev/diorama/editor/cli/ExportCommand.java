package dev.diorama.editor.cli;

import dev.diorama.assets.Progress;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.Flattened;
import dev.diorama.editor.export.Format;
import dev.diorama.editor.project.FileType;
import dev.diorama.editor.project.ProjectFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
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
    Optional<Format> format = Format.of(output);
    if (format.isEmpty() && !FileType.PROJECT.matches(output)) {
      throw wrongUsage("%s must end in one of %s.".formatted(output, suffixes()));
    }
    if (instancing && format.filter(Format::hasInstancing).isEmpty()) {
      throw wrongUsage("--instancing is for .glb and .gltf only.");
    }
    Document document = inputs.open(files).value();
    if (format.isEmpty()) {
      ProjectFile.write(document, output, Progress.NONE);
      return;
    }
    Export export = new Export(Flattened.of(document), format.get(), instancing);
    export.cautions().forEach(inputs::warn);
    export.write(output, Progress.NONE);
  }

  private static String suffixes() {
    return Stream.concat(
            Stream.of(Format.values()).map(Format::suffix), Stream.of(ProjectFile.SUFFIX))
        .collect(Collectors.joining(", .", ".", ""));
  }

  private ParameterException wrongUsage(String message) {
    return new ParameterException(command.commandLine(), message);
  }
}
