package dev.diorama.editor.document;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Several changes as one step, each on the result of the last: a duplicate and its move, say. */
public record Sequence(String label, List<? extends Change> changes) implements Change {
  @Override
  public void apply(Draft draft) {
    for (Change change : changes) {
      Document before = draft.settle();
      change.apply(draft);
      State.react(before, draft);
    }
  }

  @Override
  public List<Command> commands() {
    return changes.stream().flatMap(change -> change.commands().stream()).toList();
  }

  @Override
  public Set<Path> filesRead() {
    return changes.stream()
        .flatMap(change -> change.filesRead().stream())
        .collect(Collectors.toSet());
  }
}
