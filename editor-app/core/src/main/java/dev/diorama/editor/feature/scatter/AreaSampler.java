package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.InputMeshes;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.scatter.ScatterLayout.Area;
import dev.diorama.editor.feature.scatter.ScatterLayout.Dab;
import dev.diorama.editor.spatial.SpatialHash;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Dart throwing over an area, in squares that are generated independently. Each sample falls on the
 * highest surface under it, and is rejected if an earlier one is within the spacing.
 */
final class AreaSampler {
  private static final double SAMPLES_PER_SQUARE = 1000;

  /**
   * A square also tests the samples within this many spacings around it, so that neighbouring
   * squares almost always agree on which are rejected.
   */
  private static final double HALO = 4;

  /** One square, with the surfaces, obstacles and dabs that reach it. */
  final class Square {
    final long id;
    private final Bounds box;
    private final List<InputMeshes.Placed> surfaces = new ArrayList<>();
    private final List<InputMeshes.Placed> obstacles = new ArrayList<>();
    private final List<Dab> dabs = new ArrayList<>();

    private Square(long id, long x, long z) {
      this.id = id;
      box = new Bounds(x * side, 0, z * side, (x + 1) * side, 0, (z + 1) * side);
    }

    InputHash hash(InputHash settings) {
      long painted =
          dabs.stream()
              .mapToLong(dab ->
                  InputHash.START
                      .with(dab.centre())
                      .with(dab.radius())
                      .with(dab.onGround() ? 1L : 0L)
                      .value())
              .sum();
      Bounds wide = box.grown(halo, 0);
      return settings
          .with(InputMeshes.hash(surfaces) + inputs.terrainsHash(wide, habitat.layer() > 0))
          .with(InputMeshes.hash(obstacles) + clearOf().hash(wide))
          .with(
              painted
                  + (inputs.areas().isEmpty()
                      ? 0
                      : areas().hash(wide) + (inputs.hasSurfaces() ? 2 : 4)));
    }

    private CurveAreas clearOf() {
      return new CurveAreas(inputs.clearOf(), box.grown(halo, 0), margin + habitat.fade());
    }

    private CurveAreas areas() {
      return new CurveAreas(inputs.areas(), box.grown(halo, 0), habitat.fade());
    }

    /**
     * The habitat lowers the density by dropping the latest samples, so those that stay are still
     * evenly spread.
     */
    private boolean passesThinning(
        StratifiedSampler.Sample sample,
        InputMeshes.SurfaceHit hit,
        CurveAreas areas,
        CurveAreas clearOf) {
      double fromEdge =
          Math.min(
              clearOf.distance(hit.point()) - margin,
              inputs.areas().isEmpty() ? Double.POSITIVE_INFINITY : -areas.distance(hit.point()));
      return sample.threshold()
          < area.density() * habitat.share(hit, inputs.toWorld(), fromEdge, sampler.seed());
    }

    List<StratifiedSampler.Sample> samples() {
      return sampler.in(box.grown(halo, 0));
    }

    /** In the order in which a rising density adds them. */
    List<AcceptedSample> points() {
      AvoidedAreas avoided = new AvoidedAreas(avoid, obstacles, margin);
      SpatialHash<InputMeshes.Placed> ground = new SpatialHash<>(side / 8);
      surfaces.forEach(surface -> ground.add(surface, surface.box()));
      SpatialHash<Dab> painted = new SpatialHash<>(side / 8);
      dabs.forEach(dab -> painted.add(dab, dab.reach()));
      SpatialHash<Vector3dc> taken = new SpatialHash<>(2 * area.spacing());
      double level = Math.cos(Math.toRadians(area.maxSlope())) - 1e-6;
      List<AcceptedSample> points = new ArrayList<>();
      CurveAreas areas = areas();
      CurveAreas clearOf = clearOf();
      for (StratifiedSampler.Sample sample : samples()) {
        InputMeshes.SurfaceHit hit = surfaceUnder(sample, ground, painted);
        if (hit != null
            && hit.normal().y() >= level
            && passesThinning(sample, hit, areas, clearOf)
            && avoided.isFree(hit.point())
            && !taken.anyAt(hit.point(), other -> other.distance(hit.point()) < area.spacing())) {
          if (area.spacing() > 0) {
            taken.add(hit.point(), Bounds.of(hit.point()).grown(area.spacing(), 0));
          }
          if (StratifiedSampler.holds(box, sample.x(), sample.z())) {
            points.add(
                new AcceptedSample(
                    new ScatterPoint(sample.id(), hit.point(), hit.normal(), 0),
                    sample.threshold()));
          }
        }
      }
      return points;
    }
  }

  /** {@code threshold} is the density above which the point exists. */
  record AcceptedSample(ScatterPoint point, double threshold) {}

  private final Area area;
  private final StratifiedSampler sampler;
  private final Habitat habitat;
  private final ScatterInputs inputs;
  private final InputMeshes over;
  private final InputMeshes avoid;
  private final double margin;
  private final double side;
  private final double halo;
  private final Map<Long, Square> squares = new TreeMap<>();

  AreaSampler(Scattering scatter, Area area, ScatterInputs inputs) {
    this.area = area;
    this.inputs = inputs;
    over = inputs.over();
    avoid = inputs.avoid();
    habitat = scatter.habitat();
    margin = scatter.margin();
    sampler = new StratifiedSampler(scatter.seed(), area.density());
    halo = HALO * area.spacing();
    side =
        Math.scalb(
            2.0,
            Math.getExponent(
                Math.clamp(
                    Math.max(Math.sqrt(SAMPLES_PER_SQUARE / area.density()) / 1.5, 4 * halo),
                    1e-3,
                    1e6)));
    List<Bounds> covered =
        area.density() == 0
            ? List.of()
            : area.dabs().isEmpty()
                ? inputs.extent()
                : area.dabs().stream().map(Dab::reach).toList();
    covered.forEach(box -> Recipes.checkCount(box.size().x * box.size().z * area.density()));
    for (Bounds box : covered) {
      forEachCell(box, (id, x, z) -> squares.computeIfAbsent(id, _ -> new Square(id, x, z)));
      // Squares along an edge are partly empty.
      Recipes.checkCount(
          (squares.size() - 4 * Math.sqrt(squares.size())) * side * side * area.density() / 2);
    }
    over.all()
        .forEach(
            surface -> forEachSquareNear(surface.box(), square -> square.surfaces.add(surface)));
    avoid
        .all()
        .forEach(obstacle ->
            forEachSquareNear(
                obstacle.box().grown(margin, 0), square -> square.obstacles.add(obstacle)));
    area.dabs().forEach(dab -> forEachSquareNear(dab.reach(), square -> square.dabs.add(dab)));
  }

  Collection<Square> squares() {
    return squares.values();
  }

  @FunctionalInterface
  private interface CellVisitor {
    void visit(long id, long x, long z);
  }

  private void forEachCell(Bounds box, CellVisitor visitor) {
    for (long z = StratifiedSampler.index(box.minZ(), side);
        z <= StratifiedSampler.index(box.maxZ(), side);
        z++) {
      for (long x = StratifiedSampler.index(box.minX(), side);
          x <= StratifiedSampler.index(box.maxX(), side);
          x++) {
        visitor.visit((long) Math.getExponent(side) << 56 ^ (z << 28) + x, x, z);
      }
    }
  }

  /** Visits the squares that a box reaches, their halos included. */
  private void forEachSquareNear(Bounds reach, Consumer<Square> action) {
    Bounds wide = reach.grown(halo, 0);
    if ((wide.size().x / side + 1) * (wide.size().z / side + 1) > squares.size()) {
      squares.values().stream()
          .filter(square -> wide.intersects(square.box.grown(0, Double.POSITIVE_INFINITY)))
          .forEach(action);
    } else {
      forEachCell(
          wide,
          (id, _, _) -> {
            Square square = squares.get(id);
            if (square != null) {
              action.accept(square);
            }
          });
    }
  }

  private InputMeshes.@Nullable SurfaceHit surfaceUnder(
      StratifiedSampler.Sample sample,
      SpatialHash<InputMeshes.Placed> ground,
      SpatialHash<Dab> painted) {
    Vector3d spot = new Vector3d(sample.x(), 0, sample.z());
    InputMeshes.@Nullable SurfaceHit[] highest = {null};
    Consumer<InputMeshes.@Nullable SurfaceHit> offer =
        hit -> {
          if (hit != null && (highest[0] == null || hit.point().y() > highest[0].point().y())) {
            highest[0] = hit;
          }
        };
    // Sculpting may take a terrain out of a dab's ball, so there a dab covers all above and below
    // it.
    if (area.dabs().isEmpty()
        || (!inputs.terrains().isEmpty()
            && painted.anyAt(
                spot, dab -> dab.holds(new Vector3d(spot.x, dab.centre().y(), spot.z))))) {
      inputs
          .terrains()
          .forEach(terrain -> offer.accept(terrain.at(spot.x, spot.z, habitat.layer())));
    }
    if (area.dabs().isEmpty()) {
      offer.accept(
          inputs.hasSurfaces() ? null : new InputMeshes.SurfaceHit(spot, ScatterPoint.UP, true));
      ground.forEachAt(
          spot,
          surface -> {
            if (highest[0] == null || surface.box().maxY() > highest[0].point().y()) {
              offer.accept(over.below(surface, spot.x, Double.POSITIVE_INFINITY, spot.z));
            }
          });
      return highest[0];
    }
    double[] top = {Double.NEGATIVE_INFINITY};
    painted.forEachAt(
        spot,
        dab -> {
          Vector3d level = new Vector3d(spot.x, dab.centre().y(), spot.z);
          if (dab.holds(level)) {
            top[0] = Math.max(top[0], dab.centre().y() + dab.radius());
            offer.accept(
                dab.onGround() ? new InputMeshes.SurfaceHit(level, ScatterPoint.UP, true) : null);
          }
        });
    ground.forEachAt(
        spot,
        surface -> {
          InputMeshes.SurfaceHit hit = over.below(surface, spot.x, top[0], spot.z);
          offer.accept(
              hit != null && painted.anyAt(spot, dab -> dab.holds(hit.point())) ? hit : null);
        });
    return highest[0];
  }
}
