package dev.diorama.editor.spatial;

import dev.diorama.assets.column.Ids;
import java.util.Comparator;
import java.util.PriorityQueue;

/** Keeps the few nearest of any number of nodes. */
public final class Nearest {
  private record Candidate(int node, double distance) {}

  private static final Comparator<Candidate> NEAR_FIRST =
      Comparator.comparingDouble(Candidate::distance).thenComparingInt(Candidate::node);

  private final PriorityQueue<Candidate> kept = new PriorityQueue<>(NEAR_FIRST.reversed());
  private final int most;

  public Nearest(int most) {
    this.most = most;
  }

  /** Whether a node this far away would be kept. */
  public boolean wants(double distance) {
    return kept.size() < most || distance < kept.element().distance();
  }

  public void offer(int node, double distance) {
    if (wants(distance)) {
      kept.add(new Candidate(node, distance));
    }
    if (kept.size() > most) {
      kept.remove();
    }
  }

  /** The nearest first. */
  public Ids nodes() {
    return Ids.of(kept.stream().sorted(NEAR_FIRST).mapToInt(Candidate::node));
  }
}
