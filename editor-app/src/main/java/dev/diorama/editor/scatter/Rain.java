package dev.diorama.editor.scatter;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Scatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Drops that fall on the plane in an order fixed by a seed, each coming to rest on the highest
 * triangle under it. A greater density only lets more of them fall, so the earlier ones stay where
 * they were.
 *
 * <p>There is one drop in each cell of each of a stack of grids, every grid twice as fine as the
 * last. The coarse ones fall first, which spreads any number of drops evenly.
 */
final class Rain {
  private static final float COARSEST_CELL = 64;

  /** {@code due} is the density at which it falls. */
  private record Drop(Spot spot, double due) {}

  private final Dice dice;
  private final float density;
  private final Map<Integer, Drop> drops = new HashMap<>();

  Rain(int seed, float density) {
    this.dice = new Dice(seed);
    this.density = density;
  }

  /** Lets the drops over {@code within} meet a triangle, where they land at a wanted point. */
  void fallOn(Vector3fc a, Vector3fc b, Vector3fc c, Bounds within, Predicate<Vector3fc> wanted) {
    Vector3f normal = b.sub(a, new Vector3f()).cross(c.sub(a, new Vector3f()));
    float shadow = normal.y;
    if (!normal.normalize().isFinite() || Math.abs(normal.y) < 1e-3f) {
      return;
    }
    normal.mul(Math.signum(shadow));
    float minX = Math.max(within.minX(), Math.min(a.x(), Math.min(b.x(), c.x())));
    float maxX = Math.min(within.maxX(), Math.max(a.x(), Math.max(b.x(), c.x())));
    float minZ = Math.max(within.minZ(), Math.min(a.z(), Math.min(b.z(), c.z())));
    float maxZ = Math.min(within.maxZ(), Math.max(a.z(), Math.max(b.z(), c.z())));
    if (minX > maxX || minZ > maxZ) {
      return;
    }
    Scatter.checkCount(drops.size() + (double) (maxX - minX) * (maxZ - minZ) * density / 2);

    double fallen = 0;
    double cell = COARSEST_CELL;
    for (int level = 0; fallen < density; level++, fallen += 1 / (cell * cell), cell /= 2) {
      Dice grid = dice.of(level);
      for (long x = (int) Math.floor(minX / cell); x <= (int) Math.floor(maxX / cell); x++) {
        for (long z = (int) Math.floor(minZ / cell); z <= (int) Math.floor(maxZ / cell); z++) {
          Dice own = grid.of(x).of(z);
          double due = fallen + own.roll(0) / (cell * cell);
          if (due < density) {
            float px = (float) ((x + (double) own.roll(1)) * cell);
            float pz = (float) ((z + (double) own.roll(2)) * cell);
            float u = side(c, a, px, pz) / shadow;
            float v = side(a, b, px, pz) / shadow;
            if (u >= 0 && v >= 0 && u + v <= 1) {
              Vector3f point =
                  new Vector3f(px, a.y() + u * (b.y() - a.y()) + v * (c.y() - a.y()), pz);
              if (wanted.test(point)) {
                land(new Drop(new Spot((int) (own.state() >>> 33), point, normal, 0), due));
              }
            }
          }
        }
      }
    }
  }

  /** Twice the signed area of a triangle's shadow, from an edge and a point. */
  private static float side(Vector3fc from, Vector3fc to, float x, float z) {
    return (to.z() - from.z()) * (x - from.x()) - (to.x() - from.x()) * (z - from.z());
  }

  private void land(Drop drop) {
    drops.merge(
        drop.spot().key(),
        drop,
        (a, b) -> b.spot().position().y() > a.spot().position().y() ? b : a);
  }

  /** Where the drops lie, in the order in which they fell. */
  List<Spot> spots() {
    List<Drop> all = new ArrayList<>(drops.values());
    all.sort(Comparator.comparingDouble(Drop::due).thenComparingInt(drop -> drop.spot().key()));
    return all.stream().map(Drop::spot).toList();
  }
}
