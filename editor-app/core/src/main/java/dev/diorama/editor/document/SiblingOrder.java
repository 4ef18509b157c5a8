package dev.diorama.editor.document;

import dev.diorama.assets.column.DoubleColumn;
import dev.diorama.assets.column.Ids;
import java.util.Comparator;
import java.util.function.IntToDoubleFunction;

/**
 * Fractional indexing: numbers that rise along a list, so that an insertion changes no neighbour's.
 */
public final class SiblingOrder {
  private SiblingOrder() {}

  /**
   * Numbers the nodes that have none between their neighbours, and moves others up only for room.
   */
  static void fit(Ids nodes, DoubleColumn.Editor order) {
    double last = Double.NEGATIVE_INFINITY;
    int nextKnown = 0;
    boolean tieFits = true;
    for (int i = 0; i < nodes.size(); i++) {
      double own = order.get(nodes.get(i), 0);
      boolean fits = own > last || (own == last && tieFits);
      if (!fits) {
        nextKnown = Math.max(nextKnown, i + 1);
        while (nextKnown < nodes.size() && Double.isNaN(order.get(nodes.get(nextKnown), 0))) {
          nextKnown++;
        }
        double next =
            nextKnown < nodes.size()
                ? order.get(nodes.get(nextKnown), 0)
                : Double.POSITIVE_INFINITY;
        own = between(last, next, nextKnown - i);
        order.set(nodes.get(i), 0, own);
      }
      tieFits = fits;
      last = own;
    }
  }

  /** The same for a list in which no node has a number yet. */
  static void number(Ids nodes, DoubleColumn.Editor order) {
    for (int i = 0; i < nodes.size(); i++) {
      order.set(nodes.get(i), 0, i + 1);
    }
  }

  /** The first of {@code count} numbers between two. With no room, it is past the second. */
  private static double between(double last, double next, int count) {
    if (Double.isInfinite(last)) {
      return Double.isInfinite(next) ? 1 : Math.ceil(next) - count;
    }
    double whole = Math.floor(last) + 1;
    double part = last + (next - last) / (count + 1);
    return whole + count - 1 < next || !(part > last && part < next) ? whole : part;
  }

  /** A list with more nodes: at its end, or where the numbers that they have put them. */
  static Ids joined(Ids nodes, int[] more, DoubleColumn.Editor order) {
    double last =
        nodes.isEmpty() ? Double.NEGATIVE_INFINITY : order.get(nodes.get(nodes.size() - 1), 0);
    boolean sorted = true;
    for (int node : more) {
      if (Double.isNaN(order.get(node, 0))) {
        order.set(node, 0, between(last, Double.POSITIVE_INFINITY, 1));
      }
      sorted &= order.get(node, 0) >= last;
      last = Math.max(last, order.get(node, 0));
    }
    Ids all = nodes.plus(more);
    return sorted ? all : sorted(all, node -> order.get(node, 0));
  }

  /** Ties keep their places, and nodes with no number come last. */
  public static Ids sorted(Ids nodes, IntToDoubleFunction order) {
    return Ids.of(
        nodes.stream()
            .boxed()
            .sorted(Comparator.comparingDouble(order::applyAsDouble))
            .mapToInt(node -> node));
  }
}
