package dev.diorama.editor.workspace.script;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.json.JsonText;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Command;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Report;
import dev.diorama.editor.document.Sequence;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Task;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One conversation with a script: each line is a command, and gets a line as its answer. It works
 * on a state of its own, on one thread.
 */
public final class ScriptSession {
  /** All that a script has done, as one step. */
  public record Result(String label, List<Change> steps, State state) implements Change {
    @Override
    public void apply(Draft draft) {
      new Sequence(label, steps).apply(draft);
    }

    @Override
    public List<Command> commands() {
      return new Sequence(label, steps).commands();
    }

    @Override
    public Set<Path> filesRead() {
      return new Sequence(label, steps).filesRead();
    }
  }

  private final CommandRegistry registry;
  private final ScriptHost host;
  private final EditContext context;
  private final ScriptHistory history;
  private final List<String> warnings = new ArrayList<>();

  public ScriptSession(State start, CommandRegistry registry, ScriptHost host, Keys keys) {
    this.registry = registry;
    this.host = host;
    context = new EditContext().with(keys);
    history = new ScriptHistory(start, context, warnings::add);
  }

  /**
   * The answer has the member {@code error} if the command was refused, and then nothing has
   * changed.
   */
  public JsonObject answer(String line) {
    JsonObject answer;
    try {
      answer = run(read(parse(line)));
    } catch (Refusal e) {
      answer = JsonObject.EMPTY.with("error", e.getMessage());
    }
    if (!warnings.isEmpty()) {
      Stream<Json> own =
          answer.get(Report.WARNINGS) instanceof Json.Array(List<Json> items)
              ? items.stream()
              : Stream.empty();
      answer =
          answer.with(
              Report.WARNINGS, Json.array(Stream.concat(warnings.stream().map(Json::of), own)));
      warnings.clear();
    }
    return answer;
  }

  private static Json parse(String line) {
    return Refusal.withContext(
        "The line",
        () ->
            JsonText.parse(
                Blob.of(line),
                JsonText.Nesting.VALUE,
                parser -> {
                  Json value = JsonText.read(parser);
                  if (parser.nextToken() != null) {
                    throw new Refusal(
                        "it holds more than one value. Send one command on each line.");
                  }
                  return value;
                }));
  }

  /**
   * A command that only adds nodes can join the open draft, so its names are first looked up in the
   * document from before that draft. Any other command finishes the draft, and sees its nodes.
   */
  private Command read(Json json) {
    if (history.hasOpenDraft()) {
      try {
        if (registry.read(json, new ScriptNaming(history.beforeOpenDraft(), context, 0))
                instanceof Edit edit
            && edit.onlyAdds()) {
          return edit;
        }
      } catch (Refusal _) {
        // It may name a node that is still in the draft.
      }
    }
    return registry.read(json, new ScriptNaming(history.state().document(), context));
  }

  private JsonObject run(Command command) {
    host.progress().reached(0);
    return switch (command) {
      case Edit edit -> history.apply(edit);
      case Task task -> {
        Change change =
            task.prepare(
                new Task.Context(
                    history.state().document(),
                    host.trust().widen(host.access()),
                    host.trust()::has,
                    host.progress(),
                    warnings::add,
                    _ -> {}));
        host.trust().add(change.filesRead());
        yield history.apply(new Task.Done(task, change));
      }
      case Output output -> output.write(history.state(), host, warnings::add);
      case Undo _ -> {
        history.undo();
        yield JsonObject.EMPTY;
      }
      case Redo _ -> {
        history.redo();
        yield JsonObject.EMPTY;
      }
      default -> throw new IllegalArgumentException(command.toString());
    };
  }

  /**
   * Call it after the last command. It refuses if a recipe refuses the nodes that were added last.
   */
  void finish() {
    var _ = history.state();
  }

  /** What has been done so far. {@code warn} hears what the last answers could not yet say. */
  public Result result(String label, Consumer<String> warn) {
    Result result = new Result(label, history.done(), history.state());
    warnings.forEach(warn);
    warnings.clear();
    return result;
  }
}
