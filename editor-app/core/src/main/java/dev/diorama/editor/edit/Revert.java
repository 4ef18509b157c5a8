package dev.diorama.editor.edit;

import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.json.Json;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.gameplay.Collisions;
import dev.diorama.editor.gameplay.Defaults;
import dev.diorama.editor.gameplay.ExtrasValue;
import java.util.stream.IntStream;

/**
 * Gives each selected node its model's or prefab's value again. A property that has no default
 * stays; a collision that has none goes back to the parent's.
 */
public record Revert(ExtrasValue extra) implements Edit.OnSelection {
  @Override
  public String label() {
    return "Revert " + extra.key();
  }

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    boolean ofCollision = extra.equals(ExtrasValue.COLLISION);
    IdentityMemo<JsonObject, IdentityMemo<JsonObject, JsonObject>> byDefaults =
        new IdentityMemo<>(defaults -> {
          Json usual = extra.in(defaults);
          return SetProperty.sharing(
              own -> usual != null || ofCollision ? extra.set(own, usual) : own);
        });
    IntStream nodes =
        ofCollision
            ? new Collisions(document).choosers(draft.selection()).stream()
            : draft.selection().stream();
    nodes.forEach(node ->
        draft
            .nodes()
            .setRest(
                node,
                byDefaults.apply(Defaults.of(document, node)).apply(document.nodes().rest(node))));
  }
}
