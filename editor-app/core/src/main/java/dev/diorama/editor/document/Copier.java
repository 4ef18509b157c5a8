package dev.diorama.editor.document;

import dev.diorama.assets.column.IdentityMemo;
import dev.diorama.assets.column.IntColumn;
import dev.diorama.assets.column.IntList;
import dev.diorama.assets.column.Runs;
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
    int first = draft.nodes().add();
    copyValues(first, top, 1);
    identify(top, first, first);
    draft.set(Flag.GENERATED, first, false);
    if (!nodes.children(top).isEmpty()) {
      copyDescendants(top, first);
    }
    return first;
  }

  private void copyDescendants(int top, int first) {
    int[] sources = descendantsToCopy(top);
    int firstCopy = draft.nodes().add(sources.length);
    Runs runs = Runs.fromSources(sources, firstCopy);
    runs.forEach(this::copyValues);
    draft.copyOrder(EntityType.NODE, from, runs);
    IntList withReferences = new IntList();
    withReferences.add(top);
    for (int at = 0; at < sources.length; at++) {
      int node = sources[at];
      identify(node, firstCopy + at, first);
      draft.attach(firstCopy + at, copies.get(nodes.parent(node)));
      if (!nodes.children(node).isEmpty()) {
        withReferences.add(node);
      }
    }
    withReferences
        .toIds()
        .forEach(node -> others.forEach(component -> followCopies(component, node, first)));
  }

  /** A deleted part is copied too: a skin may need it, and its template must not bring it back. */
  private int[] descendantsToCopy(int top) {
    IntList found = new IntList();
    nodes.descend(
        nodes.children(top),
        node -> {
          boolean matters =
              !from.isDeleted(node)
                  || from.is(Flag.GENERATED, node)
                  || (from.placement(node) >= 0 && from.placement(node) != node);
          if (matters) {
            found.add(node);
          }
          return matters;
        });
    return found.toArray();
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

  private void copyValues(int copy, int node, int count) {
    draft.nodes().copyNameless(copy, nodes, node, count);
    for (int i = 0; i < others.size(); i++) {
      others.get(i).copy(draft, copy, from, node, count);
    }
  }

  /** Gives a copy what it cannot simply take over: its flags, name, key and origins. */
  private void identify(int node, int copy, int first) {
    copies.set(node, copy);
    for (int i = 0; from.flags().get(node) != 0 && i < flags.size(); i++) {
      flags.get(i).copy(draft, copy, from, node);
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
