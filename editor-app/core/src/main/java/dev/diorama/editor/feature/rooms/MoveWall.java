package dev.diorama.editor.feature.rooms;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.spatial.Heading;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

@Doc(
    "Moves a straight wall of a set of rooms, with its doors and windows. An outer wall takes the floor along.")
public record MoveWall(
    @Doc(required = true) @Ref int node,
    @Doc("Any edge of the wall.") Site edge,
    @Doc(value = "Cells, towards +X or +Z.", min = -10_000, max = 10_000) int by)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    RoomsRecipe recipe = RoomsRecipe.of(draft.before(), node);
    FloorPlan plan = recipe.plan();
    List<Site> run = run(plan, edge.requireEdge());
    if (run.isEmpty()) {
      throw new Refusal("There is no wall on that edge.");
    }
    Heading across = edge.along() == Heading.EAST ? Heading.SOUTH : Heading.EAST;
    Heading way = by < 0 ? across.opposite() : across;
    boolean isAhead = plan.has(edge.step(way, 1));
    boolean isBehind = plan.has(edge.step(way, -1));
    Recipes.checkCount((double) run.size() * Math.abs(by));
    List<Site> swept =
        isAhead && isBehind
            ? List.of()
            : run.stream()
                .flatMap(each ->
                    IntStream.range(0, Math.abs(by)).mapToObj(cell -> each.step(way, 2 * cell + 1)))
                .toList();
    FloorPlan.Editor next = PaintRooms.painted(plan, swept, isAhead).edit();
    run.forEach(each -> next.set(each, Mark.NONE));
    run.stream()
        .filter(plan::has)
        .forEach(each -> next.set(each.step(across, 2 * by), plan.at(each)));
    RoomsRecipe.COMPONENT.set(draft, node, recipe.withPlan(next.build()));
  }

  /**
   * The edges in line with one that have a wall, and floor on the same sides. A wall that crosses
   * ends it.
   */
  static List<Site> run(FloorPlan plan, Site edge) {
    Heading across = edge.along().turned(1);
    Predicate<Site> isAlike =
        other ->
            plan.wallAt(other) != Mark.NONE
                && IntStream.of(-1, 1)
                    .allMatch(side ->
                        plan.has(other.step(across, side)) == plan.has(edge.step(across, side)));
    if (!isAlike.test(edge)) {
      return List.of();
    }
    List<Site> run = new ArrayList<>(List.of(edge));
    for (Heading way : List.of(edge.along(), edge.along().opposite())) {
      for (Site at = edge;
          isAlike.test(at.step(way, 2)) && !isCrossed(plan, at.step(way, 1), across);
          at = at.step(way, 2)) {
        run.add(at.step(way, 2));
      }
    }
    return run;
  }

  private static boolean isCrossed(FloorPlan plan, Site corner, Heading across) {
    return plan.wallAt(corner.step(across, 1)) != Mark.NONE
        || plan.wallAt(corner.step(across, -1)) != Mark.NONE;
  }
}
