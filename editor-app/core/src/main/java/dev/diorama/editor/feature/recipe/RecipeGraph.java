package dev.diorama.editor.feature.recipe;

import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The dependency graph of a document's recipes. A recipe depends on those whose results it reads or
 * is moved by: the ones that have made an input, or a node above an input or above its own group,
 * and the ones that lie in an input. For one thread.
 */
final class RecipeGraph {
  private final Document document;
  private final Map<Integer, Map<Kind, BitSet>> inputs = new HashMap<>();
  private final Map<Integer, BitSet> makers = new HashMap<>();

  private @Nullable List<Integer> sorted;

  /** A recipe that {@link #inOrder} has found to depend on itself; else -1. */
  private int inCycle = -1;

  RecipeGraph(Document document) {
    this.document = document;
  }

  /** The groups of the live recipes. */
  List<Integer> roots() {
    List<Integer> roots = new ArrayList<>();
    Recipes.kinds(document).forEach(kind -> kind.column(document).forEachRow(roots::add));
    return roots.stream().filter(document::isLive).distinct().toList();
  }

  /** The rows that a recipe's settings name. */
  Map<Kind, BitSet> inputs(int root) {
    return inputs.computeIfAbsent(
        root,
        _ -> {
          Map<Kind, BitSet> named = new EnumMap<>(Kind.class);
          Recipes.kinds(document).forEach(kind -> addInputs(kind, root, named));
          return named;
        });
  }

  private <R extends Recipe> void addInputs(
      RecipeComponent<R> kind, int root, Map<Kind, BitSet> named) {
    R settings = kind.get(document, root);
    if (settings != null) {
      kind.type()
          .forEachReference(
              settings, (target, row) -> named.computeIfAbsent(target, _ -> new BitSet()).set(row));
    }
  }

  /** The recipes' groups, each after those that it depends on, unless they form a cycle. */
  List<Integer> inOrder() {
    if (sorted == null) {
      List<Integer> roots = roots();
      List<Integer> order = new ArrayList<>();
      Map<Integer, Boolean> finished = new HashMap<>();
      roots.forEach(root -> visit(root, roots, finished, order));
      sorted = List.copyOf(order);
    }
    return sorted;
  }

  /** One of the recipes that depend on themselves; else -1. */
  int findCycle() {
    var _ = inOrder();
    return inCycle;
  }

  private void visit(
      int root, List<Integer> roots, Map<Integer, Boolean> finished, List<Integer> order) {
    Boolean state = finished.putIfAbsent(root, false);
    if (Boolean.FALSE.equals(state)) {
      inCycle = root;
    }
    if (state == null) {
      BitSet made = makers(root);
      boolean namesNodes = !nodeInputs(root).isEmpty();
      for (int other : namesNodes || !made.isEmpty() ? roots : List.<Integer>of()) {
        if (made.get(other) || (namesNodes && other != root && contains(root, other))) {
          visit(other, roots, finished, order);
        }
      }
      finished.put(root, true);
      order.add(root);
    }
  }

  /**
   * Whether a recipe reads the results of another that it meets in its inputs. It does not if the
   * two only share a group and the other depends on it, so that such neighbours form no cycle.
   */
  boolean reads(int root, int other) {
    return other != root && (makers(root).get(other) || contains(root, other));
  }

  private boolean contains(int root, int other) {
    int group = inputAround(root, other);
    return group == other
        || (group >= 0
            && !(document.nodes().isWithin(root, group)
                && (inputAround(other, root) >= 0 || makers(other).get(root))));
  }

  /** The nearest of a recipe's inputs that is this node or holds it; else -1. */
  private int inputAround(int root, int node) {
    BitSet named = nodeInputs(root);
    int above = node;
    while (above >= 0 && !named.get(above)) {
      above = document.nodes().parent(above);
    }
    return above;
  }

  /**
   * The recipes that have made a recipe's inputs, or a node above one of those or above its group.
   */
  private BitSet makers(int root) {
    return makers.computeIfAbsent(
        root,
        _ -> {
          BitSet sources = new BitSet();
          // Its own instances it passes over.
          nodeInputs(root).stream()
              .filter(node -> Recipes.maker(document, node) != root)
              .forEach(sources::set);
          Optional.ofNullable(Recipes.of(document, root))
              .ifPresent(recipe -> recipe.watched(document, root).forEach(sources::set));
          sources.set(root);
          BitSet found = new BitSet();
          document.nodes().withAncestors(sources).stream()
              .map(node -> Recipes.maker(document, node))
              .filter(maker -> maker >= 0)
              .forEach(found::set);
          return found;
        });
  }

  private BitSet nodeInputs(int root) {
    return inputs(root).getOrDefault(Kind.NODE, new BitSet());
  }
}
