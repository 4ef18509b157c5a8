package dev.diorama.editor.feature.transform;

import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Edit;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.spatial.Placing;
import dev.diorama.editor.tool.Axis;
import dev.diorama.editor.value.Doc;
import java.util.Comparator;
import java.util.List;

@Doc("Spaces the middles of nodes evenly along an axis of the world. The outermost two stay.")
public record Distribute(Targets nodes, Axis axis) implements Edit {
  private record Item(int node, double middle) {}

  @Override
  public void apply(Draft draft) {
    Placing placing = new Placing(draft);
    List<Item> items =
        nodes.topsIn(draft).stream()
            .mapToObj(
                node -> new Item(node, placing.world().extent(node).centre().dot(axis.direction())))
            .sorted(Comparator.comparingDouble(Item::middle))
            .toList();
    for (int i = 1; i < items.size() - 1; i++) {
      double span = items.getLast().middle() - items.getFirst().middle();
      double wanted = items.getFirst().middle() + span * i / (items.size() - 1);
      placing.shift(items.get(i).node(), axis.direction().mul(wanted - items.get(i).middle()));
    }
  }
}
