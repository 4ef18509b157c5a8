package dev.diorama.editor.edit;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.spatial.World;
import java.util.Comparator;
import java.util.List;
import org.joml.Vector3d;

/** Spaces the selection's middles evenly along a world axis, 0 to 2. The outermost two stay. */
public record Distribute(World recent, int axis) implements Edit.OnSelection {
  private record Item(int node, double middle) {}

  @Override
  public String label() {
    return "Distribute";
  }

  @Override
  public void apply(Draft draft) {
    Placing placing = new Placing(draft, recent);
    List<Item> items =
        placing.tops().stream()
            .mapToObj(node -> new Item(node, placing.world().extent(node).centre().get(axis)))
            .sorted(Comparator.comparingDouble(Item::middle))
            .toList();
    for (int i = 1; i < items.size() - 1; i++) {
      double span = items.getLast().middle() - items.getFirst().middle();
      double wanted = items.getFirst().middle() + span * i / (items.size() - 1);
      placing.shift(
          items.get(i).node(), new Vector3d().setComponent(axis, wanted - items.get(i).middle()));
    }
  }
}
