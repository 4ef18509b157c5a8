package dev.diorama.editor.project;

import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.conflict.Conflict;
import dev.diorama.editor.value.Doc;
import java.util.List;

@Doc("Settles conflicts that a merge has left.")
public record Resolve(
    @Doc("Their keys, as `conflicts` gives them. If left out, all.") List<String> conflicts,
    @Doc("Which side to take. With `current`, the scene stays as it is.") Side side)
    implements Edit {
  /** What a conflict is settled for. */
  public enum Side {
    OURS,
    THEIRS,
    CURRENT
  }

  @Override
  public void apply(Draft draft) {
    Ids rows =
        conflicts.isEmpty()
            ? Conflict.all(draft.before())
            : Ids.of(
                conflicts.stream()
                    .mapToInt(key ->
                        Targets.require(
                            draft.before(),
                            EntityType.CONFLICT,
                            draft.find(EntityType.CONFLICT, Keys.parse(key)))));
    rows.forEach(row -> {
      Conflict conflict = Conflict.COMPONENT.get(draft.settle(), row);
      int target = conflict == null ? -1 : conflict.row(draft.before(), draft.context());
      if (conflict != null && target >= 0 && side != Side.CURRENT) {
        new VersionWriter(draft, conflict, target)
            .write((side == Side.OURS ? conflict.ours() : conflict.theirs()).json());
      }
      Conflict.COMPONENT.set(draft, row, null);
    });
  }
}
