package dev.diorama.editor.cli;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.feature.library.FileType;
import dev.diorama.editor.viewport.ScriptCommands;
import dev.diorama.editor.workspace.Workspace;
import dev.diorama.editor.workspace.script.ScriptRunner;
import dev.diorama.editor.workspace.script.ScriptSession;
import dev.diorama.editor.workspace.script.ScriptStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description =
        "Reads commands as lines of JSON from standard input, and answers each on standard output.")
@SuppressWarnings("NullAway.Init")
final class RunCommand implements Runnable {
  @Parameters(
      paramLabel = "IN",
      arity = "0..1",
      description = "The scene to begin with. Default: an empty one.")
  private @Nullable Path file;

  @Option(
      names = "--script",
      paramLabel = "FILE",
      description = "Starts this program and converses with it instead, as File > Run script does.")
  private @Nullable Path program;

  @Mixin private Outputs outputs;
  @Mixin private Inputs inputs;

  @Override
  public void run() {
    Path output = outputs.file();
    if (outputs.isAskedFor()) {
      outputs.checkEarly();
    }
    Workspace workspace = inputs.workspace(outputs.allowed(), Blob::read);
    if (file != null) {
      workspace.opening().open(List.of(file));
    }
    if (output != null && !FileType.PROJECT.matches(output)) {
      workspace.exports().exporter().refuseToReplaceInput(workspace.project().document(), output);
    }
    ScriptRunner runner = new ScriptRunner(workspace, ScriptCommands.REGISTRY);
    if (program == null) {
      runner.run("Run", this::converse, this::refuseIfAny, () -> {});
    } else {
      runner.run(program, this::refuseIfAny, () -> {});
    }
    if (outputs.isAskedFor()) {
      outputs.write(workspace);
    }
  }

  /** JSON is UTF-8, whatever the terminal's character set is. */
  private List<String> converse(ScriptSession session) {
    try {
      Writer out =
          new BufferedWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8), 1 << 16);
      return ScriptStream.run(session, System.in, out);
    } catch (IOException e) {
      throw new Refusal("Cannot read the commands: %s.".formatted(e.getMessage()), e);
    }
  }

  private void refuseIfAny(List<String> errors) {
    if (!errors.isEmpty()) {
      String count =
          errors.size() == 1 ? "" : "\nThere were %,d errors in all.".formatted(errors.size());
      throw new Refusal(
          errors.getFirst()
              + count
              + (outputs.isAskedFor() ? "\nSo the scene was not written." : ""));
    }
  }
}
