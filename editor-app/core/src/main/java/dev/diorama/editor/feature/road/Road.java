package dev.diorama.editor.feature.road;

import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.Spline;
import dev.diorama.editor.feature.curve.SplineSection;
import dev.diorama.editor.feature.curve.Station;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.RecipeComponent;
import dev.diorama.editor.feature.recipe.SurfaceFields;
import dev.diorama.editor.feature.terrain.Earthwork;
import dev.diorama.editor.feature.terrain.Heightfield;
import dev.diorama.editor.feature.terrain.Noise;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The recipe of a road along its node's {@link Curve}. */
public record Road(
    @Doc("A library material for its surface.") @Ref(Kind.MATERIAL) int material,
    @Doc("A library texture, which spans its width and repeats along it.") @Ref(Kind.IMAGE)
        int texture,
    @Doc("Multiplies the colour.") Rgba tint,
    @Doc(
            value =
                "A library model that is scaled to its width and bent along it, in place of that surface.",
            label = "Piece")
        @Ref(model = true)
        int model,
    @Doc(
            value = "Whether the piece runs along its own X axis, and not its Z.",
            label = "Piece along X")
        boolean alongX,
    @Doc(
            value =
                "Whether it cuts and fills its terrain. If not, it lies on the ground as that is.",
            label = "Cut and fill",
            otherwise = "true")
        boolean grades,
    @Doc(
            value = "The width of the banks that lead back to the sculpted ground.",
            unit = "m",
            min = 0.1,
            max = 200,
            step = 0.05,
            otherwise = "6")
        double shoulder,
    @Doc(
            value = "Its height is the mean of the ground within this distance.",
            unit = "m",
            min = 0,
            max = 200,
            step = 0.1,
            otherwise = "10")
        double smoothing)
    implements Earthwork {
  public static final RecipeComponent<Road> COMPONENT = new RecipeComponent<>("road", Road.class);

  private static final int TAPS = 24;

  /** A sunflower spiral in the unit disc. */
  private static final List<Vector3dc> SPIRAL =
      IntStream.range(0, TAPS)
          .<Vector3dc>mapToObj(tap ->
              new Vector3d(Math.sqrt((tap + 0.5) / TAPS), 0, 0)
                  .rotateY(tap * Math.PI * (3 - Math.sqrt(5))))
          .toList();

  static List<Field<?>> fields() {
    return SurfaceFields.of("road.", Road.class, FieldAccess.of(COMPONENT));
  }

  @Override
  public List<Field<?>> surfaceFields(World world, int root, Vector3dc point, EditContext context) {
    return fields();
  }

  @Override
  public double weight() {
    return 1;
  }

  @Override
  public Optional<List<Plan>> plan(Draft draft, int root) {
    return CurveGround.of(World.of(draft), root, draft.context())
        .map(ground -> new RoadMesher(this, draft, root, ground).plan());
  }

  @Override
  public List<Stretch> stretches(Spline spline, Heightfield sculpted) {
    // Every cell that the road touches must be level with it.
    double verge = 1.5 * sculpted.terrain().cell();
    return spline.sections().stream()
        .filter(_ -> grades)
        .map(section ->
            new Stretch(
                section.box().grown(verge + shoulder, 0),
                InputHash.START
                    .with(section.hash())
                    .with(shoulder)
                    .with(smoothing)
                    .with(sculpted.hash(section.box().grown(smoothing, 0)))
                    .value(),
                new Bed(section, sculpted, verge)))
        .toList();
  }

  /**
   * The roadbed along one section. A station's height depends only on its position, so roads that
   * cross agree on it.
   */
  private final class Bed implements Levels {
    private final SplineSection section;
    private final Heightfield sculpted;
    private final double verge;
    private double @Nullable [] profile;

    Bed(SplineSection section, Heightfield sculpted, double verge) {
      this.section = section;
      this.sculpted = sculpted;
      this.verge = verge;
    }

    @Override
    public Level at(double x, double z) {
      if (profile == null) {
        profile = section.stations().stream().mapToDouble(this::meanAround).toArray();
      }
      SplineSection.ClosestPoint closest = section.closestTo(x, z);
      Station station = closest.station();
      double centre =
          profile[closest.segment()] * (1 - closest.t())
              + profile[closest.segment() + 1] * closest.t();
      double across = (x - station.x()) * station.rightX() + (z - station.z()) * station.rightZ();
      double widest = station.halfWidth() + verge;
      return new Level(
          closest.fromEdge(),
          centre - station.bank() * Math.clamp(across, -widest, widest),
          Noise.smoothstep(1 - (closest.fromEdge() - verge) / shoulder));
    }

    /** Over opposite pairs of points on the spiral, which leaves an even slope as it is. */
    private double meanAround(Station station) {
      double sum = 0;
      for (Vector3dc tap : SPIRAL) {
        double dx = smoothing * tap.x();
        double dz = smoothing * tap.z();
        sum +=
            sculpted.height(station.x() + dx, station.z() + dz)
                + sculpted.height(station.x() - dx, station.z() - dz);
      }
      return sum / (2 * TAPS);
    }
  }
}
