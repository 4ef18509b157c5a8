package dev.diorama.editor.edit;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Layout.Dab;
import dev.diorama.editor.spatial.World;
import java.util.List;
import org.joml.Vector3f;

/**
 * Erases the instances of any scatter that stand in these balls of the world, and can be picked.
 */
public record EraseScattered(World recent, List<Dab> dabs) implements Edit {
  @Override
  public String label() {
    return "Erase";
  }

  @Override
  public void apply(Draft draft) {
    World world = recent.update(draft.before());
    Bounds reach = dabs.stream().map(Dab::reach).reduce(Bounds.EMPTY, Bounds::union);
    Vector3f origin = new Vector3f();
    world.forEachOriginIn(
        reach,
        node -> {
          if (draft.before().scatters().isInstance(node)
              && world.isShown(node)
              && !world.isLocked(node)) {
            world.origin(node, origin);
            if (dabs.stream().anyMatch(dab -> dab.holds(origin))) {
              draft.delete(node);
            }
          }
        });
  }
}
