package dev.diorama.editor.cli;

import dev.diorama.editor.project.ProjectDiff;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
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
    PrintWriter out = command.commandLine().getOut();
    if (arguments.size() == 2) {
      printChanges(arguments.get(0), arguments.get(1), "");
    } else if (COUNTS_OF_GIT.contains(arguments.size())) {
      out.println(arguments.getFirst() + ":");
      printChanges(arguments.get(1), arguments.get(4), "  ");
    } else if (arguments.size() == 1 && System.getenv("GIT_DIFF_PATH_COUNTER") != null) {
      // Git gives only the path of a file whose merge has conflicts.
      out.println(arguments.getFirst() + ": unmerged");
    } else {
      throw new ParameterException(command.commandLine(), "diff needs two files, OLD and NEW.");
    }
  }

  private void printChanges(String before, String after, String indent) {
    PrintWriter out = command.commandLine().getOut();
    for (String line : ProjectDiff.between(Path.of(before), Path.of(after), inputs.readAccess())) {
      out.print(indent + line + "\n");
    }
    out.flush();
  }
}
