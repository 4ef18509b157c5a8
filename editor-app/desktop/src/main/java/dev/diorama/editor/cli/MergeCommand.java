package dev.diorama.editor.cli;

import dev.diorama.editor.project.ProjectMerge;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "merge",
    description =
        "Merges the changes from BASE to THEIRS into OURS. Exits with 1 if conflicts remain.")
@SuppressWarnings("NullAway.Init")
final class MergeCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "BASE", description = "The project that both began with.")
  private Path base;

  @Parameters(
      index = "1",
      paramLabel = "OURS",
      description = "One version, which takes the result.")
  private Path ours;

  @Parameters(index = "2", paramLabel = "THEIRS", description = "The other version.")
  private Path theirs;

  @Option(
      names = "--path",
      paramLabel = "FILE",
      description = "For git's merge driver: where the result will lie.")
  private @Nullable Path path;

  @Spec private CommandSpec command;

  @Override
  public Integer call() {
    List<String> left = ProjectMerge.merge(base, ours, theirs, path);
    PrintWriter errors = command.commandLine().getErr();
    left.forEach(sentence -> errors.println("conflict: " + sentence));
    if (!left.isEmpty()) {
      errors.printf(
          "%s holds both sides. Open it in Diorama to choose, and save.%n",
          path != null ? path : ours);
    }
    return left.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
  }
}
