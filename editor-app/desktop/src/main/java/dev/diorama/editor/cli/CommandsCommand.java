package dev.diorama.editor.cli;

import dev.diorama.editor.viewport.ScriptCommands;
import dev.diorama.editor.workspace.script.CommandReference;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "commands",
    description = "Lists every command and field that run takes, with its arguments.")
@SuppressWarnings("NullAway.Init")
final class CommandsCommand implements Runnable {
  @Option(names = "--json", description = "Prints one JSON object.")
  private boolean json;

  @Spec private CommandSpec command;

  @Override
  public void run() {
    CommandReference reference = new CommandReference(ScriptCommands.REGISTRY);
    PrintWriter out = command.commandLine().getOut();
    out.print(json ? reference.json() + "\n" : reference.markdown());
    out.flush();
  }
}
