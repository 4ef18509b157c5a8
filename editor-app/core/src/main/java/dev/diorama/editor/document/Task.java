package dev.diorama.editor.document;

import dev.diorama.assets.Progress;
import dev.diorama.assets.gltf.ReadAccess;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A command that reads files or works long, on a worker, before it changes the document. */
public interface Task extends Command {
  /**
   * What the work goes by.
   *
   * @param document the one that was open when it began
   * @param isTrusted whether a source file that the document names may be read without asking
   * @param warn hears what did not go as it should
   * @param early takes parts of the result, to be shown ahead; the result must include them
   */
  record Context(
      Document document,
      ReadAccess access,
      Predicate<Path> isTrusted,
      Progress progress,
      Consumer<String> warn,
      Consumer<Change> early) {}

  /** What the status bar says meanwhile, such as "Importing kit". */
  String activity();

  /** The change, which is applied later, to whatever the document is by then. */
  Change prepare(Context context);

  /** A task's change, which the history knows by the task. */
  record Done(Task task, Change change) implements Change {
    @Override
    public String label() {
      return Command.title(task);
    }

    @Override
    public void apply(Draft draft) {
      change.apply(draft);
    }

    @Override
    public List<Command> commands() {
      return List.of(task);
    }

    @Override
    public Set<Path> filesRead() {
      return change.filesRead();
    }
  }
}
