package dev.diorama.editor.document;

import dev.diorama.editor.value.RecordType;
import java.util.List;
import java.util.Optional;

/** "Repeat the last step": the same commands, with the selection as their targets. */
final class Repetition {
  private Repetition() {}

  static Optional<Change> of(Change change) {
    List<Command> commands = change.commands();
    List<Change> again =
        commands.stream().flatMap(command -> onSelection(command).stream()).toList();
    return again.isEmpty() || again.size() < commands.size()
        ? Optional.empty()
        : Optional.of(new Sequence(change.label(), again));
  }

  @SuppressWarnings("unchecked")
  private static Optional<Change> onSelection(Command command) {
    if (command instanceof SetField<?> set) {
      return set.field().entity().equals(EntityType.NODE)
          ? Optional.of(onSelection(set))
          : Optional.empty();
    }
    RecordType<Command> type = (RecordType<Command>) RecordType.of(command.getClass());
    return type.members().stream()
        .filter(member -> command instanceof Edit && member.in(command) instanceof Targets)
        .findFirst()
        .map(nodes -> (Change) type.with(command, nodes, Targets.SELECTION));
  }

  private static <T> Change onSelection(SetField<T> set) {
    return new SetField<>(Targets.SELECTION, set.field(), set.value(), set.operation());
  }
}
