package dev.diorama.editor.feature.scatter;

import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.feature.curve.Spline;
import dev.diorama.editor.feature.curve.SplineSection;
import dev.diorama.editor.feature.recipe.InputHash;
import dev.diorama.editor.feature.recipe.Instance;
import dev.diorama.editor.feature.recipe.Recipe;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.spatial.World;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The regions of a scatter {@linkplain ScatterLayout.Along along} a curve: one for each side of
 * each span, with a whole number of instances.
 */
record CurveRows(
    Scattering scatter,
    ScatterLayout.Along along,
    ScatterInputs inputs,
    World world,
    SurfaceProjector projector,
    InstanceRandomizer randomizer) {
  List<Recipe.Plan> plan(Spline spline, InputHash settings) {
    List<Recipe.Plan> plans = new ArrayList<>();
    Recipes.checkCount(
        2 * spline.spans().stream().mapToDouble(SplineSection::end).sum() / along.interval());
    InputHash sized = settings;
    for (Scattering.Choice choice : scatter.models()) {
      if (world.document().library().isModel(choice.model())) {
        Bounds box = world.modelBounds(choice.model());
        sized = sized.with(box.minX()).with(box.maxX());
      }
    }
    int firstSide = along.side() == ScatterLayout.Side.RIGHT ? 1 : -1;
    int lastSide = along.side() == ScatterLayout.Side.LEFT ? -1 : 1;
    for (int span = 0; span < spline.spans().size(); span++) {
      for (int side = firstSide; side <= lastSide; side += 2) {
        SplineSection line = spline.spans().get(span).beside(side, along.offset());
        CurveAreas clear = new CurveAreas(inputs.clearOf(), line.box(), scatter.margin());
        int id = 2 * span + (side + 1) / 2;
        boolean isRight = side > 0;
        plans.add(
            new Recipe.Plan(
                id,
                sized
                    .with((long) id)
                    .with(line.hash())
                    .with(inputs.terrainsHash(line.box(), false))
                    .with(clear.hash(line.box()))
                    .value(),
                () -> row(id, line, isRight, clear)));
      }
    }
    return plans;
  }

  private List<Instance> row(int id, SplineSection line, boolean isRight, CurveAreas clear) {
    double exact = line.end() / along.interval();
    Recipes.checkCount(exact);
    int count = (int) Math.max(Math.round(exact), along.joined() && exact > 0.1 ? 1 : 0);
    AvoidedAreas avoided = new AvoidedAreas(inputs.avoid(), inputs.avoid().all(), scatter.margin());
    List<Instance> row = new ArrayList<>();
    double step = line.end() / count;
    // From an instance's middle to its start, in steps. A post needs only the line's direction.
    double toStart = (along.joined() ? 0.5 : 0.01) * (isRight ? 1 : -1);
    for (int i = 0; i < count; i++) {
      long own = PatternPoints.id(id, i);
      ScatterPoint from = pointAt(line, (i + 0.5 + toStart) * step, own);
      ScatterPoint to = pointAt(line, (i + 0.5 - toStart) * step, own);
      Vector3d middle = from.position().lerp(to.position(), 0.5, new Vector3d());
      Vector3d way = to.position().sub(from.position(), new Vector3d());
      if (avoided.isFree(middle)
          && Stream.of(from.position(), middle, to.position())
              .allMatch(point -> clear.distance(point) >= scatter.margin())) {
        Instance upright =
            randomizer.instance(
                new ScatterPoint(own, middle, from.normal(), Math.atan2(-way.z, way.x)));
        row.add(along.joined() ? spanning(upright, way) : upright);
      }
    }
    return row;
  }

  private ScatterPoint pointAt(SplineSection line, double distance, long id) {
    return projector.project(new ScatterPoint(id, line.at(distance).beside(0), ScatterPoint.UP, 0));
  }

  /** Tilted and stretched, so that the ends of its model's box lie at the ends of a way. */
  private Instance spanning(Instance upright, Vector3dc way) {
    Bounds box = world.modelBounds(upright.variant().model());
    if (!(box.size().x > 1e-6 && way.length() > 1e-6)) {
      return upright;
    }
    Quaterniond turn =
        new Quaterniond(upright.rotation())
            .rotateZ(Math.atan2(way.y(), Vector2d.length(way.x(), way.z())));
    double stretch = way.length() / box.size().x;
    return Instance.rounded(
        upright.id(),
        upright.variant(),
        "",
        new Vector3d(-box.centre().x * stretch, 0, 0).rotate(turn).add(upright.position()),
        turn,
        new Vector3d(upright.scale()).setComponent(0, stretch));
  }
}
