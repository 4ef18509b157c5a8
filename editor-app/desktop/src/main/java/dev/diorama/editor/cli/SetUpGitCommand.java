package dev.diorama.editor.cli;

import dev.diorama.editor.project.Git;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "setup-git",
    description = "Makes git merge and compare projects with Diorama, in one repository.")
@SuppressWarnings("NullAway.Init")
final class SetUpGitCommand implements Runnable {
  @Parameters(
      paramLabel = "DIR",
      arity = "0..1",
      description = "A folder of the repository. Default: the current one.")
  private Path folder = Path.of(".");

  @Spec private CommandSpec command;

  @Override
  public void run() {
    command.commandLine().getOut().println(Git.setUp(folder));
  }
}
