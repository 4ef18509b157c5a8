package dev.diorama.editor.document;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * One undo step's work on a draft. If it throws a {@link dev.diorama.assets.Refusal}, nothing has
 * changed. The same change on the same document with the same keys gives the same result.
 */
public interface Change {
  /** What "Undo" is followed by. */
  String label();

  void apply(Draft draft);

  /** The commands that a script would send to do the same. */
  default List<Command> commands() {
    return this instanceof Command command ? List.of(command) : List.of();
  }

  /** The source files that the user has named for it, which may be watched from then on. */
  default Set<Path> filesRead() {
    return Set.of();
  }

  /**
   * Whether it only adds nodes, and refuses before it has added any. Then it can share a draft with
   * the like before it.
   */
  default boolean onlyAdds() {
    return false;
  }
}
