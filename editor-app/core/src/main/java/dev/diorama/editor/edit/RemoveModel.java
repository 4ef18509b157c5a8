package dev.diorama.editor.edit;

import dev.diorama.assets.Refusal;
import dev.diorama.assets.column.Ids;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.UnusedEntries;
import dev.diorama.editor.gameplay.Collision;
import dev.diorama.editor.gameplay.Collisions;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Takes a model, by its id, out of the library. It is refused while the model is placed. */
public record RemoveModel(int model) implements Edit {
  @Override
  public String label() {
    return "Remove model";
  }

  @Override
  public void apply(Draft draft) {
    draft.before().library().model(model).ifPresent(chosen -> remove(draft, chosen));
  }

  private static void remove(Draft draft, LibraryModel chosen) {
    Document document = draft.before();
    BitSet template = document.subtrees(Ids.of(chosen.root()));
    if (template.intersects(document.copiedOriginals())) {
      throw new Refusal("%s is in the scene. Delete its copies first.".formatted(chosen.name()));
    }
    Collision asShape = new Collision.OfModel(chosen.id());
    Collisions collisions = new Collisions(document);
    if (IntStream.range(0, document.nodes().size())
        .anyMatch(node ->
            asShape.equals(collisions.own(node))
                && !document.isDeleted(node)
                && !template.get(node))) {
      throw new Refusal(
          "%s is the collision of something else. Change that first.".formatted(chosen.name()));
    }
    template.stream().forEach(node -> draft.set(Flag.DELETED, node, true));
    draft.models().removeIf(each -> each.id() == chosen.id());
    UnusedEntries.apply(draft);
  }
}
