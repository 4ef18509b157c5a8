package dev.diorama.editor.feature.rooms;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.spatial.Heading;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc(
    "Puts stairs in a cell of a set of rooms. They open the floor above, which gets a landing at their top.")
public record AddStairs(
    @Doc(required = true) @Ref int node,
    Site cell,
    @Doc("The way up. North is -Z. If left out, the stairs go.") @Nullable Heading up)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    RoomsRecipe recipe = RoomsRecipe.of(draft.before(), node);
    boolean hasStairs = recipe.plan().at(cell.requireCell()).wayUp() != null;
    if (up != null) {
      FloorPlan plan = recipe.plan().edit().set(cell, Mark.stairs(up)).build();
      List<Site> landing = List.of(cell.above(1), cell.above(1).step(up, 2));
      RoomsRecipe.COMPONENT.set(
          draft,
          node,
          recipe
              .withDefaultPiece(KitRole.STAIRS, draft)
              .withPlan(PaintRooms.painted(plan, landing, false)));
    } else if (hasStairs) {
      RoomsRecipe.COMPONENT.set(
          draft, node, recipe.withPlan(recipe.plan().edit().set(cell, Mark.FLOOR).build()));
    }
  }
}
