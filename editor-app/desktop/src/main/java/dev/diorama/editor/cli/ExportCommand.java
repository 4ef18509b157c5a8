package dev.diorama.editor.cli;

import dev.diorama.editor.feature.library.FileType;
import dev.diorama.editor.project.PresetDestinations;
import dev.diorama.editor.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Converts a scene, or merges several.")
@SuppressWarnings("NullAway.Init")
final class ExportCommand implements Runnable {
  @Parameters(
      paramLabel = "IN",
      arity = "1..*",
      description = Inputs.DESCRIPTION + " Several each get a group of their name.")
  private List<Path> files;

  @Mixin private Outputs outputs;
  @Mixin private Inputs inputs;

  @Override
  public void run() {
    outputs.checkEarly();
    Workspace workspace = inputs.workspace(outputs.allowed(), Inputs::mapped);
    workspace.opening().open(files, files.size() == 1 ? files.getFirst() : base());
    outputs.write(workspace);
  }

  /** The project that the others are joined to: the one that is written back, else a first one. */
  private @Nullable Path base() {
    Path output = outputs.file();
    Stream<Path> projects = files.stream().filter(FileType.PROJECT::matches);
    return output == null
        ? projects.filter(files.getFirst()::equals).findFirst().orElse(null)
        : projects
            .filter(
                file -> PresetDestinations.target(file).equals(PresetDestinations.target(output)))
            .findFirst()
            .orElse(null);
  }
}
