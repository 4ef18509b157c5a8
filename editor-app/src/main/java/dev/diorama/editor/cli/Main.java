package dev.diorama.editor.cli;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.ui.Launch;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The program's entry. Exit status: 0 done, 1 refused or failed, 2 wrong usage. */
@Command(
    name = "diorama",
    description = "Places and textures glTF models, by hand or by the hundred thousand.",
    version = "Diorama 0.1.0",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    subcommands = {
      RenderCommand.class,
      ExportCommand.class,
      InfoCommand.class,
      DoctorCommand.class
    })
public final class Main implements Runnable {
  @Parameters(paramLabel = "FILE", description = "Opens these in the editor.")
  private List<Path> files = List.of();

  @Mixin private Inputs inputs = new Inputs();

  private Main() {}

  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  /** The commands, for a caller that wants the status and the output. */
  public static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionStrategy(Main::execute);
  }

  private static int execute(CommandLine.ParseResult parsed) {
    PrintWriter err = parsed.commandSpec().commandLine().getErr();
    try {
      return new CommandLine.RunLast().execute(parsed);
    } catch (CommandLine.ExecutionException e) {
      if (!(e.getCause() instanceof Refusal refusal)) {
        throw e;
      }
      err.println("diorama: " + refusal.getMessage());
    } catch (OutOfMemoryError _) {
      err.printf(
          "diorama: There is not enough memory for %s.%n", String.join(" ", parsed.originalArgs()));
    }
    return ExitCode.SOFTWARE;
  }

  @Override
  public void run() {
    Launch.run(files, inputs.allowed());
  }
}
