package dev.diorama.editor.feature.recipe;

import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Document;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The dependency graph of a document's recipes. A recipe depends on those whose results it reads or
 * is moved by: the ones that have made an input, or a node above an input or above its own group,
 * and the ones that lie in an input. For one thread.
 */
final class RecipeGraph {
  private final Document document;
  private final Map<Integer, Map<Kind, int[]>> inputs = new HashMap<>();
  private final Map<Integer, Set<Integer>> makers = new HashMap<>();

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

  /**
   * The rows that a recipe's settings name, sorted. Bit sets would each be as large as the scene.
   */
  Map<Kind, int[]> inputs(int root) {
    return inputs.computeIfAbsent(
        root,
        _ -> {
          Map<Kind, IntStream.Builder> named = new EnumMap<>(Kind.class);
          Recipes.kinds(document).forEach(kind -> addInputs(kind, root, named));
          Map<Kind, int[]> sortedRows = new EnumMap<>(Kind.class);
          named.forEach((kind, rows) -> sortedRows.put(kind, rows.build().sorted().toArray()));
          return sortedRows;
        });
  }

  private <R extends Recipe> void addInputs(
      RecipeComponent<R> kind, int root, Map<Kind, IntStream.Builder> named) {
    R settings = kind.get(document, root);
    if (settings != null) {
      kind.type()
          .forEachReference(
              settings,
              (target, row) -> named.computeIfAbsent(target, _ -> IntStream.builder()).add(row));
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
      Set<Integer> made = makers(root);
      boolean namesNodes = nodeInputs(root).length > 0;
      for (int other : namesNodes || !made.isEmpty() ? roots : List.<Integer>of()) {
        if (made.contains(other) || (namesNodes && other != root && contains(root, other))) {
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
    return other != root && (makers(root).contains(other) || contains(root, other));
  }

  private boolean contains(int root, int other) {
    int group = inputAround(root, other);
    return group == other
        || (group >= 0
            && !(document.nodes().isWithin(root, group)
                && (inputAround(other, root) >= 0 || makers(other).contains(root))));
  }

  /** The nearest of a recipe's inputs that is this node or holds it; else -1. */
  private int inputAround(int root, int node) {
    int[] named = nodeInputs(root);
    int above = node;
    while (above >= 0 && Arrays.binarySearch(named, above) < 0) {
      above = document.nodes().parent(above);
    }
    return above;
  }

  /**
   * The recipes that have made a recipe's inputs, or a node above one of those or above its group.
   */
  private Set<Integer> makers(int root) {
    return makers.computeIfAbsent(
        root,
        _ -> {
          Set<Integer> found = new HashSet<>();
          Set<Integer> ancestors = new HashSet<>();
          IntConsumer climb =
              source -> {
                int node = source;
                do {
                  int maker = Recipes.maker(document, node);
                  if (maker >= 0) {
                    found.add(maker);
                  }
                  node = document.nodes().parent(node);
                } while (node >= 0 && ancestors.add(node));
              };
          // Its own instances it passes over.
          Arrays.stream(nodeInputs(root))
              .filter(node -> Recipes.maker(document, node) != root)
              .forEach(climb);
          Optional.ofNullable(Recipes.of(document, root))
              .ifPresent(recipe -> recipe.watched(document, root).forEach(climb));
          climb.accept(root);
          return found;
        });
  }

  private int[] nodeInputs(int root) {
    return inputs(root).getOrDefault(Kind.NODE, new int[0]);
  }
}
