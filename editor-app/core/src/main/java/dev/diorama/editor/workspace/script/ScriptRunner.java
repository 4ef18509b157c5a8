package dev.diorama.editor.workspace.script;

import dev.diorama.assets.FileNames;
import dev.diorama.editor.document.History;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.State;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.workspace.Jobs;
import dev.diorama.editor.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs scripts on a workspace's open scene and selection, each as one undo step. */
public final class ScriptRunner {

  private record ScriptOutcome(
      ScriptSession.Result result, List<String> errors, List<String> warnings) {}

  private final Workspace workspace;
  private final CommandRegistry registry;

  public ScriptRunner(Workspace workspace, CommandRegistry registry) {
    this.workspace = workspace;
    this.registry = registry;
  }

  /**
   * Starts a program, and returns the way to cancel it. {@code then} is given its errors; what it
   * did before and after them stays. {@code always} runs last, however it ended.
   */
  public Runnable run(Path program, Consumer<List<String>> then, Runnable always) {
    ScriptProcess process = new ScriptProcess(program);
    Runnable cancel =
        run(
            "Run " + FileNames.name(program),
            session -> process.run(session, workspace.frontend()::warnLater),
            then,
            () -> {
              process.close();
              always.run();
            });
    return () -> {
      cancel.run();
      process.close();
    };
  }

  /**
   * The same for any source of commands. Other changes, such as a reload, wait until it has ended.
   *
   * @param script sends its commands to the session, on a worker, and returns the errors
   */
  public Runnable run(
      String label,
      Function<ScriptSession, List<String>> script,
      Consumer<List<String>> then,
      Runnable always) {
    History.Drag step = workspace.session().history().beginDrag();
    ScriptHost host = ScriptHost.of(workspace);
    Jobs.Job job =
        workspace
            .jobs()
            .read(
                label,
                progress -> {
                  State start =
                      new State(AddShapes.into(step.start().document()), step.start().selection());
                  ScriptSession session =
                      new ScriptSession(start, registry, host.with(progress), Keys.random());
                  List<String> errors = script.apply(session);
                  List<String> warnings = new ArrayList<>();
                  return new ScriptOutcome(session.result(label, warnings::add), errors, warnings);
                },
                outcome -> {
                  step.update(outcome.result(), outcome.result().state());
                  step.commit();
                  outcome.warnings().forEach(workspace.frontend().messages()::warn);
                  then.accept(outcome.errors());
                });
    job.afterwards(() -> {
      step.cancel();
      always.run();
    });
    return job::cancel;
  }
}
