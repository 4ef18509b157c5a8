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
    FloorPlan plan =
        recipe
            .plan()
            .edit()
            .set(cell.requireCell(), up == null ? Mark.FLOOR : Mark.stairs(up))
            .build();
    RoomsRecipe.COMPONENT.set(
        draft,
        node,
        up == null
            ? recipe.withPlan(plan)
            : recipe
                .withDefaultPiece(KitRole.STAIRS, draft)
                .withPlan(
                    PaintRooms.painted(
                        plan, List.of(cell.above(1), cell.above(1).step(up, 2)), false)));
  }
}
