package dev.diorama.editor.document;

import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.json.JsonObject;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Nodes;
import java.util.List;

/** Duplicates subtrees within a document, with all their components. */
public final class Copier {
  private final Draft draft;
  private final Document from;
  private final Nodes nodes;
  private final List<Component<?>> flags;
  private final List<Component<?>> others;
  private final IntColumn.Editor copies = IntColumn.NONE.edit();

  /** {@code from} is the draft's document at a time when it had all that is to be copied. */
  public Copier(Draft draft, Document from) {
    this.draft = draft;
    this.from = from;
    this.nodes = from.nodes();
    List<Component<?>> copied =
        from.components(EntityType.NODE).stream()
            .filter(each -> each.scope() != Component.Scope.OWN)
            .toList();
    flags = copied.stream().filter(Flag.class::isInstance).toList();
    others = copied.stream().filter(ColumnComponent.class::isInstance).toList();
  }

  /**
   * Returns the copy of {@code top}, which has no parent yet. Its rows follow it. A model's parts
   * and a recipe's instances keep their names, and the others get new ones.
   */
  public int copy(int top) {
    int first = copyRow(top, draft.nodes().size());
    draft.set(Flag.GENERATED, first, false);
    if (!nodes.children(top).isEmpty()) {
      IntList withReferences = new IntList();
      withReferences.add(top);
      nodes.descend(
          nodes.children(top),
          node -> {
            // A deleted part is copied too: a skin may need it, and its template must not bring it
            // back.
            boolean matters =
                !from.isDeleted(node)
                    || from.is(Flag.GENERATED, node)
                    || (from.placement(node) >= 0 && from.placement(node) != node);
            if (matters) {
              int copy = copyRow(node, first);
              draft.setOrder(EntityType.NODE, copy, from.order(EntityType.NODE, node));
              draft.attach(copy, copies.get(nodes.parent(node)));
              if (!nodes.children(node).isEmpty()) {
                withReferences.add(node);
              }
            }
            return matters;
          });
      withReferences
          .toIds()
          .forEach(node -> others.forEach(component -> followCopies(component, node, first)));
    }
    return first;
  }

  /**
   * Call it after the last copy. A link between two nodes that were both copied then leads from
   * copy to copy.
   */
  public void relink() {
    IdentityMemo<JsonObject, JsonObject> following =
        new IdentityMemo<>(node ->
            NodeLinks.rewritten(
                node,
                link ->
                    copies.get(NodeLinks.row(link)) < 0
                        ? link
                        : NodeLinks.to(copies.get(NodeLinks.row(link)))));
    nodes
        .rests()
        .forEachRow(node -> {
          // A prefab's links lead to each placement's own parts already.
          if (copies.get(node) >= 0
              && from.prefabs().original(node) < 0
              && NodeLinks.areIn(nodes.rest(node))) {
            draft.nodes().setRest(copies.get(node), following.apply(nodes.rest(node)));
          }
        });
  }

  /** The latest copy of a node, or -1. */
  public int copyOf(int node) {
    return copies.get(node);
  }

  private int copyRow(int node, int first) {
    int copy = draft.nodes().addNameless(nodes, node);
    copies.set(node, copy);
    copy(others, copy, node);
    if (from.flags().get(node) != 0) {
      copy(flags, copy, node);
    }
    int owner =
        from.is(Flag.GENERATED, node)
            ? nodes.parent(node)
            : from.template(node) >= 0 ? from.placement(node) : -1;
    if (owner != node && copies.get(owner) >= first) {
      GltfComponents.NAME.copy(draft, copy, from, node);
      long place =
          from.is(Flag.GENERATED, node)
              ? Keys.placeOf(from.key(node), from.key(owner))
              : from.key(from.template(node));
      draft.setKey(EntityType.NODE, copy, Keys.derive(draft.key(copies.get(owner)), place));
    } else if (!from.isDeleted(node)) {
      draft.nameUniquely(copy, nodes, node);
    }
    copyOrigins(node, copy, first);
    return copy;
  }

  private void copy(List<Component<?>> components, int copy, int node) {
    for (int i = 0; i < components.size(); i++) {
      if (components.get(i).has(from, node)) {
        components.get(i).copy(draft, copy, from, node);
      }
    }
  }

  /** A placement that is copied whole stays one; all else belongs to this copying. */
  private void copyOrigins(int node, int copy, int first) {
    int original = from.origins().original(node);
    int placement = Math.max(copies.get(from.origins().placement(node)), first);
    int prefab = copies.get(from.prefabs().placement(node));
    if (prefab >= first) {
      draft.prefabs().set(copy, prefab, from.prefabs().original(node));
    }
    if (original >= 0 || prefab < first) {
      draft.origins().set(copy, placement, original < 0 ? node : original);
    }
  }

  /** A recipe that is copied along with its inputs takes the copies as its own. */
  private <T> void followCopies(Component<T> component, int node, int first) {
    T value = component.get(from, node);
    if (value != null && component.type().hasReferences()) {
      component.set(
          draft,
          copies.get(node),
          component
              .type()
              .renumbered(
                  value,
                  (kind, row) ->
                      kind == Kind.NODE && copies.get(row) >= first ? copies.get(row) : row));
    }
  }
}
