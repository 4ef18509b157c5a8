package dev.diorama.editor.cli;

import dev.diorama.editor.diagnostics.ErrorReporter;
import dev.diorama.editor.diagnostics.Version;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.ui.Launch;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The program's entry. Exit status: 0 done, 1 refused or failed, 2 wrong usage. */
@Command(
    name = "diorama",
    description = "Places and textures glTF models, by hand or by the hundred thousand.",
    version = Version.NAME,
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    sortOptions = false)
@SuppressWarnings("NullAway.Init")
public final class Main implements Callable<Integer> {
  private static final List<Class<?>> SUBCOMMANDS =
      List.of(
          RenderCommand.class,
          ExportCommand.class,
          RunCommand.class,
          CommandsCommand.class,
          InfoCommand.class,
          DiffCommand.class,
          MergeCommand.class,
          SetUpGitCommand.class,
          DoctorCommand.class);

  @Parameters(paramLabel = "FILE", description = "Opens these in the editor.")
  private List<Path> files = List.of();

  @Mixin private Inputs inputs = new Inputs();

  @Spec private CommandSpec command;

  private Main() {}

  public static void main(String[] args) {
    // Numbers are written the same everywhere, in messages and in files.
    Locale.setDefault(Locale.Category.FORMAT, Locale.ROOT);
    CommandLine commands = commandLine(args);
    // A command would wait for ever on a worker that has died. The window has a handler of its own.
    Thread.setDefaultUncaughtExceptionHandler((_, failure) -> System.exit(fail(commands, failure)));
    System.exit(commands.execute(args));
  }

  /**
   * The commands, for a caller that wants the status and the output. If the arguments begin with a
   * subcommand, it has only that one, since each takes milliseconds to set up.
   */
  public static CommandLine commandLine(String... args) {
    List<Class<?>> named =
        SUBCOMMANDS.stream()
            .filter(
                type -> args.length > 0 && type.getAnnotation(Command.class).name().equals(args[0]))
            .toList();
    CommandLine commands = new CommandLine(new Main());
    (named.isEmpty() ? SUBCOMMANDS : named).forEach(commands::addSubcommand);
    return commands
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionStrategy(Main::execute);
  }

  private static int execute(CommandLine.ParseResult parsed) {
    CommandLine commands = parsed.commandSpec().commandLine();
    try {
      return new CommandLine.RunLast().execute(parsed);
    } catch (CommandLine.ExecutionException e) {
      return fail(commands, Objects.requireNonNullElse(e.getCause(), e));
    } catch (Error e) {
      return fail(commands, e);
    }
  }

  private static int fail(CommandLine commands, Throwable failure) {
    tell(commands, new ErrorReporter(UserFolders.standard().logs()).explain(failure));
    return ExitCode.SOFTWARE;
  }

  private static void tell(CommandLine commands, String sentence) {
    commands.getErr().println("diorama: " + sentence);
  }

  @Override
  public Integer call() {
    Launch launch = new Launch(UserFolders.standard(), why -> tell(command.commandLine(), why));
    return launch.run(files, inputs.allowed()) ? ExitCode.OK : ExitCode.SOFTWARE;
  }
}
