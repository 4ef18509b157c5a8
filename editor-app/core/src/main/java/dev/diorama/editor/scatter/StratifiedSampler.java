package dev.diorama.editor.scatter;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Scatter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Drops that fall on the plane in an order fixed by a seed, each coming to rest on the highest
 * surface under it. A greater density only lets more of them fall, so the earlier ones stay where
 * they were.
 *
 * <p>There is one drop in each cell of each of a stack of grids, every grid twice as fine as the
 * last. The coarse ones fall first, which spreads any number of drops evenly.
 */
final class StratifiedSampler {
  private static final double COARSEST_CELL = 64;

  /** What drops can land on. */
  @FunctionalInterface
  interface Roof {
    /** Where the drop with this key comes to rest, if it does. */
    @Nullable ScatterPoint under(int key, double x, double z);
  }

  /** {@code due} is the density at which it falls. */
  private record Drop(ScatterPoint spot, double due) {}

  private final HashRandom dice;
  private final double density;
  private final Map<Integer, Drop> drops = new HashMap<>();

  StratifiedSampler(int seed, double density) {
    this.dice = new HashRandom(seed);
    this.density = density;
  }

  /** Lets the drops over a box fall on a roof. */
  void fallOn(Bounds box, Roof roof) {
    Scatter.checkCount(drops.size() + box.size().x * box.size().z * density);
    double fallen = 0;
    double cell = COARSEST_CELL;
    for (int level = 0; fallen < density; level++, fallen += 1 / (cell * cell), cell /= 2) {
      HashRandom grid = dice.of(level);
      for (long x = index(box.minX(), cell); x <= index(box.maxX(), cell); x++) {
        for (long z = index(box.minZ(), cell); z <= index(box.maxZ(), cell); z++) {
          HashRandom own = grid.of(x).of(z);
          double due = fallen + own.roll(0) / (cell * cell);
          double px = (x + own.roll(1)) * cell;
          double pz = (z + own.roll(2)) * cell;
          if (due < density && box.contains(px, box.minY(), pz)) {
            land(roof.under((int) (own.state() >>> 33), px, pz), due);
          }
        }
      }
    }
  }

  private static long index(double coordinate, double cell) {
    return (int) Math.floor(coordinate / cell);
  }

  private void land(@Nullable ScatterPoint spot, double due) {
    if (spot != null) {
      drops.merge(
          spot.key(),
          new Drop(spot, due),
          (a, b) -> b.spot().position().y() > a.spot().position().y() ? b : a);
    }
  }

  /** Where the drops lie, in the order in which they fell. */
  List<ScatterPoint> spots() {
    // Positive floats sort as their bits do, and sorting numbers is several times as quick.
    return drops.values().stream()
        .mapToLong(
            drop -> (long) Float.floatToIntBits((float) drop.due()) << 32 | drop.spot().key())
        .sorted()
        .mapToObj(order -> Objects.requireNonNull(drops.get((int) order)).spot())
        .toList();
  }
}
