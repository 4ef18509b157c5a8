package dev.diorama.render.bake;

import dev.diorama.assets.Progress;
import dev.diorama.render.api.BakeInput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.joml.Vector2i;
import org.joml.Vector2ic;

/**
 * The layout of a lightmap within its texel budget. Meshes that need few texels for their area come
 * first, and the rest are left to the probes. Those that are in get the highest density that fits.
 *
 * @param packing the places of the unwraps' instances, in their order
 */
record LightmapAtlas(List<MeshUnwrap> unwraps, RectanglePacking packing, float density) {
  private static final int MAX_INSTANCES = 65_536;

  /** The share of the budget that may go to the four texels which even the smallest chart takes. */
  private static final double MAX_OVERHEAD = 0.4;

  /** The most that one instance gets, so that a wide ground leaves texels for the rest. */
  private static final double MAX_SHARE = 0.3;

  /** A scene of small things still gets so much of the budget. */
  private static final double MIN_SHARE = 1 / 32.0;

  private record Charted(InstanceGroup group, List<Chart> charts) {
    double overhead() {
      return 4.0 * charts.size();
    }

    double texels(float density) {
      return charts.stream()
          .mapToDouble(chart -> (chart.columns(density) + 1.0) * (chart.rows(density) + 1))
          .sum();
    }
  }

  static LightmapAtlas of(BakeInput input, BakeBudget budget, Progress progress) {
    List<InstanceGroup> groups = affordable(InstanceGroup.of(input));
    double area =
        groups.stream().mapToDouble(group -> group.area() * group.instances().size()).sum();
    float wanted =
        (float)
            Math.max(
                budget.density(), Math.sqrt(MIN_SHARE * budget.texels() / Math.max(area, 1e-12)));
    float likely =
        largestFitting(
            wanted,
            density ->
                groups.stream()
                        .mapToDouble(group ->
                            group.area()
                                * group.instances().size()
                                * Math.pow(capped(density, group, budget), 2))
                        .sum()
                    < budget.texels() / 2.0);
    progress.reached(0.1);
    List<Charted> admitted =
        admit(
            groups.parallelStream()
                .map(group ->
                    new Charted(
                        group,
                        ChartBuilder.chartsOf(
                            group.mesh(), group.stretch(), capped(likely, group, budget))))
                .toList(),
            budget);

    float density =
        largestFitting(
            wanted,
            tried ->
                admitted.stream()
                        .mapToDouble(each ->
                            each.texels(capped(tried, each, budget))
                                * each.group().instances().size())
                        .sum()
                    < 0.9 * budget.texels());
    for (; ; density *= 0.92f) {
      progress.reached(0.7);
      Optional<LightmapAtlas> atlas = pack(admitted, density, budget);
      if (atlas.isPresent()) {
        return atlas.get();
      }
    }
  }

  /** The groups with the fewest triangles for their area, up to a limit on the triangles. */
  private static List<InstanceGroup> affordable(List<InstanceGroup> groups) {
    List<InstanceGroup> kept = new ArrayList<>();
    long triangles = 0;
    for (InstanceGroup group :
        groups.stream()
            .sorted(Comparator.comparingDouble(each -> each.mesh().count() / each.area()))
            .toList()) {
      if (group.instances().size() <= MAX_INSTANCES
          && triangles + group.mesh().count() <= InstanceGroup.MAX_TRIANGLES) {
        triangles += group.mesh().count();
        kept.add(group);
      }
    }
    return kept;
  }

  /** A group is in or out as a whole, so that copies of a mesh are lit in the same way. */
  private static List<Charted> admit(List<Charted> candidates, BakeBudget budget) {
    List<Charted> admitted = new ArrayList<>();
    double overhead = 0;
    int instances = 0;
    for (Charted each :
        candidates.stream()
            .sorted(Comparator.comparingDouble(each -> each.overhead() / each.group().area()))
            .toList()) {
      int count = each.group().instances().size();
      if (!each.charts().isEmpty()
          && overhead + each.overhead() * count <= MAX_OVERHEAD * budget.texels()
          && instances + count <= MAX_INSTANCES) {
        overhead += each.overhead() * count;
        instances += count;
        admitted.add(each);
      }
    }
    return admitted;
  }

  private static Optional<LightmapAtlas> pack(
      List<Charted> admitted, float density, BakeBudget budget) {
    List<MeshUnwrap> unwraps =
        admitted.parallelStream()
            .flatMap(each ->
                MeshUnwrap.of(
                    each.group(), each.charts(), capped(density, each, budget), budget.atlasSide())
                    .stream())
            .toList();
    List<Vector2ic> sizes =
        unwraps.stream()
            .flatMap(unwrap ->
                Collections.<Vector2ic>nCopies(
                    unwrap.group().instances().size(),
                    new Vector2i(unwrap.packing().width(), unwrap.packing().height()))
                    .stream())
            .toList();
    return unwraps.size() < admitted.size()
        ? Optional.empty()
        : RectanglePacking.of(sizes, budget.atlasSide())
            .map(packing -> new LightmapAtlas(unwraps, packing, density));
  }

  /** A density, lowered until one instance keeps to its share and fits across the atlas. */
  private static float capped(float density, InstanceGroup group, BakeBudget budget) {

    return (float)
        Math.min(
            density,
            Math.min(
                Math.sqrt(MAX_SHARE * budget.texels() / group.area()),
                (budget.atlasSide() - 2) / group.length()));
  }

  private static float capped(float density, Charted each, BakeBudget budget) {
    return capped(density, each.group(), budget);
  }

  /** The highest density up to {@code most} that fits, found by bisecting its logarithm. */
  private static float largestFitting(float most, Predicate<Float> fits) {
    if (fits.test(most)) {
      return most;
    }
    float low = most / 65_536;
    float high = most;
    for (int step = 0; step < 12; step++) {
      float middle = (float) Math.sqrt((double) low * high);
      if (fits.test(middle)) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
