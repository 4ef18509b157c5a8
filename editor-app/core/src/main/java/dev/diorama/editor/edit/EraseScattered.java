package dev.diorama.editor.edit;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.document.ScatterLayout;
import dev.diorama.editor.document.ScatterLayout.Dab;
import dev.diorama.editor.spatial.World;
import java.util.List;
import org.joml.Vector3d;

/**
 * Erases the scattered instances that stand in these balls of the world, and can be picked.
 *
 * @param ordered whether those of paths, grids and rings go too, and not only those of areas
 */
public record EraseScattered(World recent, List<Dab> dabs, boolean ordered) implements Edit {

  @Override
  public String label() {
    return "Erase";
  }

  @Override
  public void apply(Draft draft) {
    World world = recent.update(draft.before());
    Bounds reach = dabs.stream().map(Dab::reach).reduce(Bounds.EMPTY, Bounds::union);
    Vector3d origin = new Vector3d();
    world.forEachOriginIn(
        reach,
        node -> {
          if (draft.before().scatters().isInstance(node)
              && world.isShown(node)
              && !world.isLocked(node)
              && (ordered || isInArea(draft.before(), node))) {
            world.origin(node, origin);
            if (dabs.stream().anyMatch(dab -> dab.holds(origin))) {
              draft.delete(node);
            }
          }
        });
  }

  private static boolean isInArea(Document document, int instance) {
    Scatter recipe = document.scatters().recipes().get(document.nodes().parent(instance));
    return recipe != null && recipe.layout() instanceof ScatterLayout.Area;
  }
}
