package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.feature.recipe.HashRandom;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Progressive stratified sampling of the plane. There is one sample in each cell of each of a stack
 * of grids, every grid twice as fine as the last. The coarse ones come first, which spreads any
 * number evenly. A greater density only adds samples, and those in a box do not depend on the box.
 */
record StratifiedSampler(int seed, double density) {
  private static final double COARSEST_CELL = 64;

  /** {@code threshold} is the density above which the sample exists. */
  record Sample(long id, double x, double z, double threshold) {}

  /**
   * Those in a box, seen from above, with its lower edges but not its upper ones. The earliest come
   * first.
   */
  List<Sample> in(Bounds box) {
    List<Sample> samples = new ArrayList<>();
    double before = 0;
    double cell = COARSEST_CELL;
    for (int level = 0; before < density; level++, before += 1 / (cell * cell), cell /= 2) {
      HashRandom grid = new HashRandom(seed).of(level);
      for (long x = index(box.minX(), cell); x <= index(box.maxX(), cell); x++) {
        for (long z = index(box.minZ(), cell); z <= index(box.maxZ(), cell); z++) {
          HashRandom own = grid.of(x).of(z);
          Sample sample =
              new Sample(
                  own.state(),
                  (x + own.roll(1)) * cell,
                  (z + own.roll(2)) * cell,
                  before + own.roll(0) / (cell * cell));
          if (sample.threshold() < density && holds(box, sample.x(), sample.z())) {
            samples.add(sample);
          }
        }
      }
    }
    samples.sort(Comparator.comparingDouble(Sample::threshold));
    return samples;
  }

  static boolean holds(Bounds box, double x, double z) {
    return x >= box.minX() && x < box.maxX() && z >= box.minZ() && z < box.maxZ();
  }

  static long index(double coordinate, double cell) {
    return (long) Math.floor(coordinate / cell);
  }
}
