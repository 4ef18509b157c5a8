package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.scatter.ScatterLayout.Dab;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import java.util.List;
import java.util.function.IntPredicate;
import org.joml.Vector3d;

@Doc(
    "Erases the instances of recipes that stand in some balls of the world, unless they are hidden or locked.")
public record EraseScattered(
    @Doc(required = true) List<Dab> dabs,
    @Doc("Whether those of paths, grids and rings go too, and not only those of areas.")
        boolean ordered)
    implements Edit {
  @Override
  public void apply(Draft draft) {
    World world = World.of(draft);
    IntPredicate isOrdered = Recipes.surfaces(draft.before());
    Bounds reach = dabs.stream().map(Dab::reach).reduce(Bounds.EMPTY, Bounds::union);
    Vector3d origin = new Vector3d();
    world.forEachOriginIn(
        reach,
        Flag.GENERATED,
        node -> {
          if (world.isShown(node) && !world.isLocked(node) && (ordered || !isOrdered.test(node))) {
            world.origin(node, origin);
            if (dabs.stream().anyMatch(dab -> dab.holds(origin))) {
              draft.delete(node);
            }
          }
        });
  }
}
