package dev.diorama.editor.cli;

import dev.diorama.editor.project.ProjectDiff;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "diff", description = "Says what has changed between two versions of a project.")
@SuppressWarnings("NullAway.Init")
final class DiffCommand implements Runnable {
  /**
   * Git gives a path, and then each version's file, hash and mode; and for a renamed file two more.
   */
  private static final Set<Integer> COUNTS_OF_GIT = Set.of(7, 9);

  @Parameters(
      paramLabel = "OLD NEW",
      hideParamSyntax = true,
      arity = "1..*",
      description = "Two projects or glTF files.")
  private List<String> arguments;

  @Mixin private Inputs inputs;
  @Spec private CommandSpec command;

  @Override
  public void run() {
    boolean byGit = COUNTS_OF_GIT.contains(arguments.size());
    if (!byGit && arguments.size() != 2) {
      throw new ParameterException(command.commandLine(), "diff needs two files, OLD and NEW.");
    }
    PrintWriter out = command.commandLine().getOut();
    List<String> lines =
        ProjectDiff.between(
            Path.of(arguments.get(byGit ? 1 : 0)),
            Path.of(arguments.get(byGit ? 4 : 1)),
            inputs.readAccess());
    if (byGit) {
      out.println(arguments.getFirst() + ":");
    }
    out.print(
        lines.stream()
            .map(line -> (byGit ? "  " : "") + line + "\n")
            .collect(Collectors.joining()));
    out.flush();
  }
}
