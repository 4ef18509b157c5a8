package dev.diorama.editor.feature.rooms;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.List;

@Doc(
    "Paints cells of a set of rooms, or erases them. Doors and windows stay marked on their edges.")
public record PaintRooms(
    @Doc(required = true) @Ref int node, @Doc(required = true) List<Site> cells, boolean erase)
    implements Edit {
  @Override
  public String label() {
    return erase ? "Erase rooms" : "Paint rooms";
  }

  @Override
  public void apply(Draft draft) {
    RoomsRecipe recipe = RoomsRecipe.of(draft.before(), node);
    RoomsRecipe.COMPONENT.set(draft, node, recipe.withPlan(painted(recipe.plan(), cells, erase)));
  }

  /** Stairs that are painted over stay. */
  static FloorPlan painted(FloorPlan plan, List<Site> cells, boolean erase) {
    Recipes.checkCount(cells.size());
    FloorPlan.Editor editor = plan.edit();
    cells.stream()
        .filter(cell -> plan.has(cell.requireCell()) == erase)
        .forEach(cell -> editor.set(cell, erase ? Mark.NONE : Mark.FLOOR));
    return editor.build();
  }
}
