package dev.diorama.editor.edit;

import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.Scatter;
import dev.diorama.editor.document.ScatterLayout;
import dev.diorama.editor.scatter.ScatterPoint;
import dev.diorama.editor.scatter.ScatterPoints;
import dev.diorama.editor.spatial.World;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Gives a scatter other settings, or with the same ones fits it to surfaces that have changed. An
 * instance whose spot remains keeps its id and its name, and one that was changed or erased by hand
 * stays as the user left it.
 */
public record SetScatter(World recent, int root, Scatter scatter) implements Edit {
  @Override
  public String label() {
    return "Change scatter";
  }

  @Override
  public boolean isByHand() {
    return false;
  }

  @Override
  public void apply(Draft draft) {
    Document document = draft.before();
    Nodes nodes = document.nodes();
    Scatter old = document.scatters().recipes().get(root);
    List<ScatterLayout.Dab> repainted = newDabs(old);
    Map<Integer, Integer> following = new HashMap<>();
    Map<Integer, Vector3dc> handSet = new HashMap<>();
    nodes.children(root).stream()
        .filter(document.scatters()::isInstance)
        .forEach(node -> {
          int key = document.scatters().keys().get(node);
          Vector3d at = nodes.translation(node, new Vector3d());
          if (document.isDeleted(node) && repainted.stream().anyMatch(dab -> dab.holds(at))) {
            draft.setKey(node, -1);
          } else if (document.isDeleted(node) || document.is(Flag.HAND_SET, node)) {
            handSet.put(key, at);
          } else {
            following.put(key, node);
          }
        });

    Planting planting = new Planting(draft, scatter, root);
    for (ScatterPoint spot : ScatterPoints.of(scatter, recent.update(document), root, handSet)) {
      if (!handSet.containsKey(spot.key())) {
        Integer existing = following.remove(spot.key());
        planting.plant(spot, existing == null ? -1 : existing);
      }
    }
    following.values().forEach(planting::retire);
    draft.setRecipe(root, scatter.equals(old) ? old : scatter);
  }

  /** Painting over erased ground fills it again. */
  private List<ScatterLayout.Dab> newDabs(@Nullable Scatter old) {
    return old != null
            && old.layout() instanceof ScatterLayout.Area was
            && scatter.layout() instanceof ScatterLayout.Area now
            && now.dabs().size() > was.dabs().size()
        ? now.dabs().subList(was.dabs().size(), now.dabs().size())
        : List.of();
  }
}
