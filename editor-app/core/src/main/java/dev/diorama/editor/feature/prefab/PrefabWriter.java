package dev.diorama.editor.feature.prefab;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.editor.document.Component;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EntityType;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.NodeLinks;
import dev.diorama.editor.feature.recipe.Recipes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Writes a subtree into a prefab's template, in place, and makes it a placement of that. Recipes in
 * it become plain groups.
 */
final class PrefabWriter {
  private final Draft draft;
  private final Document document;
  private final int root;
  private final int template;
  private final List<Component<?>> components;

  /** From the subtree's nodes to the template's rows. */
  private final Map<Integer, Integer> rows = new LinkedHashMap<>();

  PrefabWriter(Draft draft, int root, int template) {
    this.draft = draft;
    draft.before().subtrees(Ids.of(root)).stream().forEach(node -> Recipes.remove(draft, node));
    this.document = draft.settle();
    this.root = root;
    this.template = template;
    components = document.components(EntityType.NODE);
  }

  void write() {
    document
        .nodes()
        .descend(
            Ids.of(root),
            node -> {
              boolean isPart = node != root && document.prefabs().placement(node) == root;
              // A model's deleted part stays, or the model would bring it back.
              boolean counts =
                  !document.isDeleted(node)
                      || (document.isTemplate(document.originals().get(node))
                          && !document.isDeleted(document.placements().get(node))
                          && document.placements().get(node) != root);
              if (counts) {
                rows.put(
                    node,
                    node == root
                        ? template
                        : isPart ? document.prefabs().original(node) : draft.nodes().add());
              }
              return counts;
            });
    Set<Integer> kept = Set.copyOf(rows.values());
    document
        .nodes()
        .descend(
            document.nodes().children(template),
            row -> {
              draft.set(Flag.DELETED, row, true);
              return true;
            });
    rows.forEach((node, row) -> {
      Ids retired =
          Ids.of(document.nodes().children(row).stream().filter(child -> !kept.contains(child)));
      draft.setChildren(
          row,
          Ids.of(document.nodes().children(node).stream().filter(rows::containsKey).map(rows::get))
              .plus(retired.stream().toArray()));
    });
    rows.forEach(this::write);
  }

  private void write(int node, int row) {
    components.stream()
        .filter(each -> each.scope().isInheritedBy(node == root))
        .forEach(each -> each.copy(draft, row, document, node));
    if (NodeLinks.areIn(document.nodes().rest(node))) {
      JsonObject relinked =
          NodeLinks.rewritten(
              document.nodes().rest(node),
              link -> NodeLinks.to(rows.getOrDefault(NodeLinks.row(link), NodeLinks.row(link))));
      IntStream.of(row, node).forEach(each -> draft.nodes().setRest(each, relinked));
    }
    draft.set(Flag.TEMPLATE, row, true);
    draft.set(Flag.DELETED, row, document.isDeleted(node));
    if (node != root) {
      draft.setOrder(EntityType.NODE, row, document.order(EntityType.NODE, node));
      int original = document.originals().get(node);
      draft
          .origins()
          .set(
              row,
              rows.getOrDefault(document.placements().get(node), template),
              original < 0 ? node : original);

      nest(node, row);
    }
    draft.prefabs().set(node, root, row);
  }

  /** A placement of another prefab stays one inside this. A prefab cannot hold itself. */
  private void nest(int node, int row) {
    int inner = document.prefabs().placement(node);
    if (inner >= 0
        && inner != root
        && rows.containsKey(inner)
        && !holds(document.placedModel(inner))) {
      draft
          .prefabs()
          .set(row, Objects.requireNonNull(rows.get(inner)), document.prefabs().original(node));
    }
  }

  private boolean holds(int model) {
    return model == template
        || (model >= 0
            && document.subtrees(document.nodes().children(model)).stream()
                .map(document::placedModel)
                .anyMatch(this::holds));
  }
}
