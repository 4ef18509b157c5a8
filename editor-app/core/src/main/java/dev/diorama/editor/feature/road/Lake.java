package dev.diorama.editor.feature.road;

import dev.diorama.assets.Decimals;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.Field;
import dev.diorama.editor.document.FieldAccess;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.Spline;
import dev.diorama.editor.feature.curve.SplineSection;
import dev.diorama.editor.feature.curve.Station;
import dev.diorama.editor.feature.recipe.GeneratedMeshes;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.Instance;
import dev.diorama.editor.feature.recipe.MeshBuilder;
import dev.diorama.editor.feature.recipe.RecipeComponent;
import dev.diorama.editor.feature.recipe.SurfaceFields;
import dev.diorama.editor.feature.recipe.Trapezoids;
import dev.diorama.editor.feature.terrain.Earthwork;
import dev.diorama.editor.feature.terrain.Ground;
import dev.diorama.editor.feature.terrain.Heightfield;
import dev.diorama.editor.feature.terrain.Noise;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.value.Doc;
import dev.diorama.editor.value.Ref;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The recipe of a level surface that fills its node's closed {@link Curve}. */
public record Lake(
    @Doc("A library material for its surface.") @Ref(Kind.MATERIAL) int material,
    @Doc("A library texture, which repeats every 8 m.") @Ref(Kind.IMAGE) int texture,
    @Doc("Multiplies the colour.") Rgba tint,
    @Doc(
            value =
                "Its height above the lowest of the sculpted ground along its curve, or with no depth above the mean.",
            unit = "m",
            min = -10_000,
            max = 10_000,
            step = 0.02,
            otherwise = "0")
        double level,
    @Doc(
            value =
                "How deep the terrain is dug under it. With 0 the ground is level with it, as for a square or a building's plot.",
            unit = "m",
            min = 0,
            max = 1000,
            step = 0.02,
            otherwise = "2")
        double depth,
    @Doc(
            value = "The least width of the banks that lead back to the sculpted ground.",
            unit = "m",
            min = 0.1,
            max = 200,
            step = 0.05,
            otherwise = "12")
        double shoulder)
    implements Earthwork {
  public static final RecipeComponent<Lake> COMPONENT = new RecipeComponent<>("lake", Lake.class);

  private static final double REPEAT = 8;
  private static final double BED_SLOPE = 0.25;

  /** High banks are this many times as wide as they are high. */
  private static final double BANK_RUN = 2;

  private static final double WIDEST_BANKS = 60;

  /**
   * How far the shore rises above the water, and how far above it the ground is at the curve
   * itself.
   */
  private static final double SHORE = 0.4;

  private static final double OVERLAP = 0.08;

  /** How far a surface with no depth lies above its ground. */
  private static final double LIFT = 0.04;

  static List<Field<?>> fields() {
    return SurfaceFields.of("lake.", Lake.class, FieldAccess.of(COMPONENT));
  }

  @Override
  public List<Field<?>> surfaceFields(World world, int root, Vector3dc point, EditContext context) {
    return fields();
  }

  /** Far less than a road's, so a road across a lake becomes a causeway. */
  @Override
  public double weight() {
    return 0.002;
  }

  private static DoubleSummaryStatistics shore(Spline spline, Heightfield sculpted) {
    return spline
        .stations()
        .mapToDouble(station -> sculpted.height(station.x(), station.z()))
        .summaryStatistics();
  }

  /** Water lies no higher than where it would run out. */
  private double height(DoubleSummaryStatistics shore) {
    return level + (depth > 0 ? shore.getMin() : shore.getAverage());
  }

  private static long hash(Spline spline) {
    return spline.spans().stream().mapToLong(SplineSection::hash).sum();
  }

  @Override
  public List<Stretch> stretches(Spline spline, Heightfield sculpted) {
    if (!spline.curve().isArea()) {
      return List.of();
    }
    DoubleSummaryStatistics shore = shore(spline, sculpted);
    double surface = height(shore);
    double banks =
        Math.clamp(
            BANK_RUN * Math.max(shore.getMax() - surface, surface - shore.getMin()),
            shoulder,
            Math.max(shoulder, WIDEST_BANKS));
    double verge = 1.5 * sculpted.terrain().cell();
    double reach = Math.max(verge + banks, depth / BED_SLOPE + 1);
    return List.of(
        new Stretch(
            spline.box().grown(verge + banks, 0),
            InputHash.START.with(hash(spline)).with(surface).with(depth).with(banks).value(),
            (x, z) -> {
              double distance = spline.distance(spline.sections(), reach, x, z);
              return new Level(
                  distance,
                  surface
                      + (depth > 0
                          ? Math.clamp(OVERLAP + BED_SLOPE * distance, -depth, SHORE)
                          : -LIFT),
                  Noise.smoothstep(1 - (distance - verge) / banks));
            }));
  }

  @Override
  public Optional<List<Plan>> plan(Draft draft, int root) {
    return CurveGround.of(World.of(draft), root, draft.context())
        .map(on -> {
          Ground ground = on.ground();
          Spline spline = on.spline();
          double surface = ground == null ? level : height(shore(spline, ground.sculpted()));
          long inputs =
              InputHash.START
                  .with(this, COMPONENT.type(), draft.before())
                  .with(hash(spline))
                  .with(surface)
                  .with(on.toCurve())
                  .value();
          return spline.curve().isArea()
              ? List.of(new Plan(0, inputs, () -> surface(draft, on, surface)))
              : List.of();
        });
  }

  private List<Instance> surface(Draft draft, CurveGround on, double height) {
    MeshBuilder mesh = new MeshBuilder();
    Station start = on.spline().stations().findFirst().orElseThrow();
    Vector3d origin =
        Decimals.round(on.toCurve().transformPosition(new Vector3d(start.x(), height, start.z())));
    Trapezoids.fill(
        List.of(
            on.spline()
                .stations()
                .<Vector2dc>map(station -> new Vector2d(station.x(), -station.z()))
                .toList()),
        corners -> {
          int first = mesh.vertexCount();
          corners.forEach(corner ->
              on.vertex(
                  mesh,
                  origin,
                  new Vector3d(corner.x(), height, -corner.y()),
                  new Vector3d(0, 1, 0),
                  corner.x() / REPEAT,
                  -corner.y() / REPEAT));
          mesh.fan(first);
        });
    return new GeneratedMeshes(
            draft,
            GeneratedMeshes.dielectric(depth > 0 ? "water" : "ground", depth > 0 ? 0.12 : 0.95))
        .instance(
            0,
            "surface",
            origin,
            List.of(
                new GeneratedMeshes.Slot(
                    mesh,
                    SlotLook.PLAIN.withMaterial(material).withImage(texture).withTint(tint))));
  }
}
