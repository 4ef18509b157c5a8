package dev.diorama.editor.feature.recipe;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.joml.Vector2d;
import org.joml.Vector2dc;

/**
 * Trapezoidal decomposition: fills outlines, with their holes and crossings, by the non-zero
 * winding rule.
 */
public final class Trapezoids {
  /** From its lower end. {@code winding} is 1 if the outline runs upward here, else -1. */
  private record Edge(Vector2dc low, Vector2dc high, int winding) {
    Vector2d at(double y) {
      return new Vector2d(low.x() + (high.x() - low.x()) * (y - low.y()) / (high.y() - low.y()), y);
    }
  }

  private Trapezoids() {}

  /** Visits the four corners of each, counter-clockwise where Y is up. */
  public static void fill(List<List<Vector2dc>> outlines, Consumer<List<Vector2dc>> action) {
    List<Edge> edges = new ArrayList<>();
    for (List<Vector2dc> outline : outlines) {
      for (int i = 0; i < outline.size(); i++) {
        Vector2dc from = outline.get(i);
        Vector2dc to = outline.get((i + 1) % outline.size());
        edges.add(from.y() < to.y() ? new Edge(from, to, 1) : new Edge(to, from, -1));
      }
    }
    double[] levels =
        edges.stream()
            .flatMapToDouble(edge -> DoubleStream.of(edge.low.y(), edge.high.y()))
            .sorted()
            .distinct()
            .toArray();
    for (int i = 1; i < levels.length; i++) {
      double low = levels[i - 1];
      double high = levels[i];
      List<Edge> crossing =
          edges.stream()
              .filter(edge -> edge.low.y() <= low && edge.high.y() >= high && low < high)
              .sorted(Comparator.comparingDouble(edge -> edge.at((low + high) / 2).x))
              .toList();
      for (int right = 1, winding = 0; right < crossing.size(); right++) {
        Edge left = crossing.get(right - 1);
        winding += left.winding;
        if (winding != 0) {
          action.accept(
              List.of(
                  left.at(low),
                  crossing.get(right).at(low),
                  crossing.get(right).at(high),
                  left.at(high)));
        }
      }
    }
  }
}
