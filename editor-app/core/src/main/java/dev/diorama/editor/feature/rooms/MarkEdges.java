package dev.diorama.editor.feature.rooms;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.value.ChoiceType;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.List;

@Doc(
    "Puts inner walls, doors or windows on edges of a set of rooms. An edge lies between two cells, as [0.5, 0] does.")
public record MarkEdges(
    @Doc(required = true) @Ref int node,
    @Doc(required = true) List<Site> edges,
    @Doc(
            value =
                "`open` takes even an outer wall away, and `none` gives an edge back what it would have by itself.",
            otherwise = "\"wall\"")
        EdgeKind kind)
    implements Edit {
  /** The marks that an edge can have. */
  public enum EdgeKind {
    WALL,
    DOOR,
    WINDOW,
    OPEN,
    NONE;

    Mark mark() {
      return Mark.valueOf(name());
    }
  }

  @Override
  public String label() {
    return kind == EdgeKind.OPEN || kind == EdgeKind.NONE
        ? "Clear edges"
        : "Add " + ChoiceType.word(kind);
  }

  @Override
  public void apply(Draft draft) {
    RoomsRecipe recipe = RoomsRecipe.of(draft.before(), node);
    FloorPlan.Editor plan = recipe.plan().edit();
    edges.forEach(edge -> plan.set(edge.requireEdge(), kind.mark()));
    KitRole role =
        kind == EdgeKind.DOOR
            ? KitRole.DOOR
            : kind == EdgeKind.WINDOW ? KitRole.WINDOW : KitRole.WALL;
    RoomsRecipe.COMPONENT.set(
        draft, node, recipe.withDefaultPiece(role, draft).withPlan(plan.build()));
  }
}
