package dev.diorama.editor.workspace.script;

import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.feature.conflict.ConflictSummary;
import dev.diorama.editor.value.Doc;

@Doc(
    label = "Conflicts",
    value =
        "Answers with the `conflicts` that a merge has left, each with its `key`, its `subject` and `field`, and what is `ours` and `theirs`, in words.")
public record ListConflicts() implements Edit {
  @Override
  public void apply(Draft draft) {
    draft
        .report()
        .answer(
            "conflicts",
            Json.array(
                ConflictSummary.all(draft.before(), draft.context()).stream()
                    .map(each ->
                        JsonObject.EMPTY
                            .with("key", each.key())
                            .with(
                                "node",
                                each.node() < 0 ? null : Find.key(draft.before(), each.node()))
                            .with("subject", each.subject())
                            .with("field", each.field())
                            .with("ours", each.ours())
                            .with("theirs", each.theirs()))));
  }
}
