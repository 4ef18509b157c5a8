package dev.diorama.render.bake;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.render.api.BakeInput;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.joml.Vector3i;
import org.joml.Vector3ic;

/**
 * Where the light probes stand, in the scene's space: a regular grid that reaches half a step past
 * the still instances.
 */
record ProbeGrid(Vector3fc origin, float spacing, Vector3ic counts) {
  /** +X, -X, +Y, -Y, +Z and -Z. */
  static final int SIDES = 6;

  /** So many of the largest instances may count as backdrops; see {@link #occupiedBounds}. */
  private static final int BACKDROPS = 16;

  /** In metres. Probes reach at least this far into a backdrop, so that a bare room keeps them. */
  private static final double MIN_BACKDROP_REACH = 20;

  static ProbeGrid around(BakeInput input, int most) {
    Bounds box = occupiedBounds(input);
    Vector3d size = box.isEmpty() ? new Vector3d() : box.size();
    double spacing = size.length() > 0 ? size.length() / most : 1;
    while (count(size.x, spacing) * count(size.y, spacing) * count(size.z, spacing) > most) {
      spacing *= 1.02;
    }
    Vector3i counts =
        new Vector3i(
            (int) count(size.x, spacing),
            (int) count(size.y, spacing),
            (int) count(size.z, spacing));
    Vector3d centre = box.isEmpty() ? new Vector3d() : box.centre();
    // A little off centre, or probes would stand exactly in the walls of a level that is built on a
    // grid.
    return new ProbeGrid(
        new Vector3f(centre.fma(-spacing / 2, new Vector3d(counts).sub(1.031, 1.017, 1.023))),
        (float) spacing,
        counts);
  }

  static Vector3f axis(int side) {
    return new Vector3f().setComponent(side / 2, side % 2 == 0 ? 1 : -1);
  }

  int count() {
    return counts.x() * counts.y() * counts.z();
  }

  Vector3f position(int probe) {
    return new Vector3f(cell(probe)).mul(spacing).add(origin);
  }

  /** The next probe on a side, or -1. */
  int neighbour(int probe, int side) {
    Vector3i cell = cell(probe);
    int along = cell.get(side / 2) + (side % 2 == 0 ? 1 : -1);
    cell.setComponent(side / 2, along);
    return along < 0 || along >= counts.get(side / 2)
        ? -1
        : (cell.z * counts.y() + cell.y) * counts.x() + cell.x;
  }

  private Vector3i cell(int probe) {
    return new Vector3i(
        probe % counts.x(), probe / counts.x() % counts.y(), probe / counts.x() / counts.y());
  }

  private static double count(double length, double spacing) {
    return Math.ceil(length / spacing) + 2;
  }

  /**
   * The box around the instances. A backdrop, such as a ground plane, is far larger than all
   * smaller instances together, and only its part near them counts.
   */
  private static Bounds occupiedBounds(BakeInput input) {
    List<Bounds> meshes =
        input.meshes().stream()
            .map(mesh ->
                mesh.stream()
                    .map(geometry -> Bounds.of(geometry.positions()))
                    .reduce(Bounds.EMPTY, Bounds::union))
            .toList();
    Queue<Bounds> largest =
        new PriorityQueue<>(Comparator.comparingDouble(box -> box.size().length()));
    Bounds all = Bounds.EMPTY;
    Matrix4x3f world = new Matrix4x3f();
    for (int instance = 0; instance < input.meshOf().length; instance++) {
      Bounds box =
          meshes
              .get(input.meshOf()[instance])
              .transformed(new Matrix4x3d(input.world(instance, world)));
      if (!box.isEmpty() && box.size().isFinite()) {
        largest.add(box);
      }
      all = largest.size() > BACKDROPS ? all.union(largest.remove()) : all;
    }
    while (!largest.isEmpty()) {
      Bounds next = largest.remove();

      double reach = all.isEmpty() ? 0 : Math.max(all.size().length(), MIN_BACKDROP_REACH);
      Bounds near = all.grown(reach, reach);
      all =
          all.union(
              near.intersects(next)
                  ? Bounds.between(next.min().max(near.min()), next.max().min(near.max()))
                  : next);
    }
    return all;
  }
}
