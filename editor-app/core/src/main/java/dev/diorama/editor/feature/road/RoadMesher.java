package dev.diorama.editor.feature.road;

import dev.diorama.assets.Decimals;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.feature.curve.SplineSection;
import dev.diorama.editor.feature.curve.Station;
import dev.diorama.editor.feature.recipe.GeneratedMeshes;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.MeshBuilder;
import dev.diorama.editor.feature.recipe.Recipe;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.terrain.Ground;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Makes a road's meshes, draped on the graded ground: a ribbon, or copies of a model that are bent
 * along it.
 */
final class RoadMesher {
  private static final int SEGMENTS_PER_MESH = 64;
  private static final int PIECES_PER_MESH = 8;

  /**
   * How far a ribbon lies above the terrain's mesh, and each further road above the last, so that
   * none flickers where they cross.
   */
  private static final double LIFT = 0.02;

  private static final double LIFT_PER_ROAD = 0.006;

  /** The ribbon's edges slope into the ground by this much. */
  private static final double KERB = 0.12;

  private final Road road;
  private final Document document;
  private final World world;
  private final CurveGround ground;
  private final GeneratedMeshes out;
  private final double lift;

  RoadMesher(Road road, Draft draft, int root, CurveGround ground) {
    this.road = road;
    this.ground = ground;
    document = draft.before();
    world = World.of(draft);
    out = new GeneratedMeshes(draft, GeneratedMeshes.dielectric("road", 0.85));
    long earlier =
        Ground.earthworks(document, ground.spline().curve().over())
            .filter(node -> Road.COMPONENT.has(document, node))
            .takeWhile(node -> node != root)
            .count();
    Ground terrain = ground.ground();
    lift = LIFT + (terrain == null ? 0 : terrain.terrain().error()) + LIFT_PER_ROAD * (earlier % 4);
  }

  List<Recipe.Plan> plan() {
    InputHash settings =
        InputHash.START
            .with(road, Road.COMPONENT.type(), document)
            .with(lift)
            .with(ground.spline().curve().width());
    List<Recipe.Plan> plans = new ArrayList<>();
    List<SplineSection> spans = ground.spline().spans();
    BentPiece piece =
        document.library().isModel(road.model())
            ? new BentPiece(world, road.model(), road.alongX())
            : null;
    for (int index = 0; index < spans.size(); index++) {
      SplineSection span = spans.get(index);
      if (span.end() < 1e-6
          || span.stations().stream().allMatch(station -> station.halfWidth() == 0)) {
        continue;
      }
      // A span holds a whole number of repeats, so that moving a point shifts nothing in the
      // others.
      double width = Math.max(2 * span.at(span.end() / 2).halfWidth(), 0.01);
      long repeats =
          Math.max(Math.round(span.end() / (width * (piece == null ? 1 : piece.aspect()))), 1);
      double repeat = span.end() / repeats;
      if (piece == null) {
        List<SplineSection> sections = span.split(SEGMENTS_PER_MESH);
        for (int part = 0; part < sections.size(); part++) {
          SplineSection section = sections.get(part);
          plans.add(
              plan(
                  index,
                  part,
                  settings.with(repeat).with(section.end()),
                  section,
                  section.stations().getFirst(),
                  origin -> ribbon(section, repeat, origin)));
        }
      } else {
        Recipes.checkCount(100.0 * repeats);
        for (int first = 0; first < repeats; first += PIECES_PER_MESH) {
          int from = first;
          int to = (int) Math.min(first + PIECES_PER_MESH, repeats);
          plans.add(
              plan(
                  index,
                  first / PIECES_PER_MESH,
                  settings.with(piece.hash()),
                  span,
                  span.at(from * repeat),
                  origin -> piece.bent(ground, span, from, to, repeat, lift, origin)));
        }
      }
    }
    return plans;
  }

  private Recipe.Plan plan(
      int span,
      int part,
      InputHash settings,
      SplineSection section,
      Station start,
      Function<Vector3dc, List<GeneratedMeshes.Slot>> slots) {
    long id = (long) span << 20 | part;
    return new Recipe.Plan(
        id,
        ground.hash(settings.with(id).with(section.hash()), section.box().grown(KERB, 0)).value(),
        () -> {
          Vector3d origin = Decimals.round(ground.pointOf(start));
          return out.instance(
              id, "stretch_" + (span + 1) + "_" + (part + 1), origin, slots.apply(origin));
        });
  }

  private List<GeneratedMeshes.Slot> ribbon(
      SplineSection section, double repeat, Vector3dc origin) {
    MeshBuilder mesh = new MeshBuilder();
    int lanes = Math.clamp(Math.round(ground.spline().curve().width()), 2, 32);
    int across = lanes + 3;
    for (Station station : section.stations()) {
      int first = mesh.vertexCount();
      for (int i = -1; i <= lanes + 1; i++) {
        double u = Math.clamp(i / (double) lanes, 0, 1);
        boolean isKerb = i < 0 || i > lanes;
        Vector3d at =
            station.beside(
                (2 * u - 1)
                    * Math.max(
                        station.halfWidth() - (isKerb ? 0 : KERB), 0.9 * station.halfWidth()));
        at.y = ground.height(at.x, at.z) + (isKerb ? -lift / 2 : lift);
        ground.vertex(mesh, origin, at, ground.normal(at.x, at.z), u, -station.along() / repeat);
      }
      for (int left = first; first > 0 && left < first + across - 1; left++) {
        mesh.triangle(left - across, left - across + 1, left + 1);
        mesh.triangle(left - across, left + 1, left);
      }
    }
    return List.of(
        new GeneratedMeshes.Slot(
            mesh,
            SlotLook.PLAIN
                .withMaterial(road.material())
                .withImage(road.texture())
                .withTint(road.tint())));
  }
}
