package dev.diorama.editor.feature.terrain;

import static dev.diorama.editor.Scenes.send;
import static dev.diorama.editor.feature.terrain.Landscape.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.Validator;
import dev.diorama.assets.column.Ids;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Draft;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.FeatureRegistry;
import dev.diorama.editor.feature.curve.Curve;
import dev.diorama.editor.feature.curve.CurvePoint;
import dev.diorama.editor.feature.curve.Spline;
import dev.diorama.editor.feature.gameplay.Collision;
import dev.diorama.editor.feature.gameplay.Collisions;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.recipe.Regeneration;
import dev.diorama.editor.feature.recipe.Region;
import dev.diorama.editor.feature.transform.Move;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FollowingCurvesTest {
  @TempDir Path folder;
  private static final String MOVE =
      "{'do':'set','nodes':['road'],'field':'curve.points','value':[[-70,-30],[-30,-45],[0,-5],[30,-40],[70,-30]]}";

  @Test
  void aRoadLiesLevelOnItsBedAndTheGroundReturnsWhenItGoes() {
    State state = hills(ROAD);
    DoubleBinaryOperator road = drawn(state, "road");
    DoubleBinaryOperator land = drawn(state, "land");
    spline(state, "road")
        .stations()
        .filter(station -> Math.abs(station.x()) < 69)
        .forEach(station -> {
          Vector3d left = station.beside(-2.8);
          Vector3d right = station.beside(2.8);
          assertThat(road.applyAsDouble(left.x, left.z) - land.applyAsDouble(left.x, left.z))
              .isBetween(0.005, 0.08);
          assertThat(road.applyAsDouble(left.x, left.z))
              .isCloseTo(road.applyAsDouble(right.x, right.z), within(0.1));
        });
    assertThat(ground(state).image().heights()).isNotEqualTo(ground(hills()).image().heights());
    assertThat(meshes(Scenes.delete(state, "road").document()))
        .isEqualTo(meshes(hills().document()));
  }

  @Test
  void aPointHasItsOwnWidthAndBank() {
    DoubleBinaryOperator road =
        drawn(
            hills(
                "{'do':'road','name':'road','over':'land','points':[[-40,0],{'at':[0,0],'width':12,'bank':10},[40,0]],'width':4}"),
            "road");
    assertThat(road.applyAsDouble(0, -5) - road.applyAsDouble(0, 5))
        .isCloseTo(10 * Math.tan(Math.toRadians(10)), within(0.02));
    assertThat(road.applyAsDouble(38, 3)).isNaN();
  }

  @Test
  void roadsThatCrossAreAtOneHeight() {
    State state =
        hills(ROAD, "{'do':'road','name':'other','over':'land','points':[[-20,-65],[-10,40]]}");
    DoubleBinaryOperator road = drawn(state, "road");
    DoubleBinaryOperator other = drawn(state, "other");
    assertThat(
            spline(state, "other")
                .stations()
                .map(at ->
                    other.applyAsDouble(at.x() + 1, at.z())
                        - road.applyAsDouble(at.x() + 1, at.z()))
                .filter(Double::isFinite))
        .hasSizeGreaterThan(4)
        .allMatch(step -> Math.abs(step) < 0.06);
  }

  @Test
  void aBentPieceLeavesNoGap() {
    State state = hills(ROAD.replace("'width'", "'model':'cube','width'"));
    DoubleBinaryOperator road = drawn(state, "road");
    Ground ground = ground(state);
    spline(state, "road")
        .stations()
        .filter(station -> Math.abs(station.x()) < 69)
        .map(station -> station.beside(2))
        .forEach(at ->
            assertThat(road.applyAsDouble(at.x, at.z) - ground.height(at.x, at.z))
                .isBetween(5.9, 6.2));
  }

  @Test
  void aLakeIsLevelAndItsShoreHoldsIt() {
    State state =
        hills("{'do':'lake','name':'lake','over':'land','points':[[0,10],[30,15],[35,45],[5,40]]}");
    DoubleBinaryOperator water = drawn(state, "lake");
    Ground ground = ground(state);
    double level = water.applyAsDouble(17, 28);
    assertThat(water.applyAsDouble(5, 15)).isCloseTo(level, within(1e-4));
    assertThat(ground.height(17, 28)).isCloseTo(level - 2, within(0.01));
    assertThat(spline(state, "lake").stations())
        .allMatch(at -> ground.height(at.x(), at.z()) > level);
  }

  @Test
  void aFencesPanelsMeetOnTheGroundAndLeaveAGapForAnotherRoad() {
    State state =
        hills(ROAD, "{'do':'fence','name':'fence','models':['cube'],'along':'road','side':'left'}");
    Document document = state.document();
    World world = World.of(document);
    Ground ground = ground(state);
    Ids panels = document.children(Scenes.node(document, "fence"));
    assertThat(panels.size()).isGreaterThan(140);
    for (int i = 1; i < panels.size(); i++) {
      Vector3d end =
          world
              .matrix(panels.get(i - 1), new Matrix4x3d())
              .transformPosition(new Vector3d(0.5, 0, 0));
      assertThat(
              world
                  .matrix(panels.get(i), new Matrix4x3d())
                  .transformPosition(new Vector3d(-0.5, 0, 0))
                  .distance(end))
          .isLessThan(1e-3);
      assertThat(end.y).isCloseTo(ground.height(end.x, end.z), within(1e-3));
    }
    assertThat(
            children(
                send(state, "{'do':'road','over':'land','points':[[-20,-65],[-10,40]]}"), "fence"))
        .hasSizeBetween(panels.size() - 12, panels.size() - 5);
  }

  @Test
  void aForestFollowsTheRoadAroundWhatWasChangedByHandAndFarTreesStay() {
    State planted = hills(ROAD, WOOD);
    long moved =
        children(planted, "wood").entrySet().stream()
            .min(
                Comparator.comparingDouble(
                    tree -> Math.hypot(tree.getValue().x, tree.getValue().z + 14)))
            .orElseThrow()
            .getKey();
    State before =
        send(
            planted,
            "{'do':'set','nodes':['%s'],'field':'position','value':[0,50,-12]}"
                .formatted(Keys.text(moved)));
    State after = send(before, MOVE);
    Map<Long, Vector3d> trees = children(after, "wood");
    Spline road = spline(after, "road");
    DoubleBinaryOperator land = drawn(after, "land");
    assertThat(trees.remove(moved)).isEqualTo(new Vector3d(0, 50, -12));
    assertThat(trees.values())
        .hasSizeGreaterThan(600)
        .allMatch(at ->
            road.distance(road.sections(), 9, at.x, at.z) >= 2
                && Math.abs(land.applyAsDouble(at.x, at.z) - at.y) < 0.021)
        .anyMatch(at -> Math.hypot(at.x, at.z + 27) < 8);
    children(before, "wood")
        .forEach((key, at) -> {
          if (at.z > 15) {
            assertThat(trees.get(key)).isEqualTo(at);
          }
        });
  }

  @Test
  void aScatterKeepsToItsHabitat() {
    State state =
        hills(
            "{'do':'curve','name':'area','over':'land','closed':true,'points':[[-50,-50],[50,-50],[50,50],[-50,50]]}",
            "{'do':'scatter','name':'wood','models':['cube'],'over':['area'],'density':0.1}");
    Spline area = spline(state, "area");
    Ground ground = ground(state);
    BiFunction<String, Number, Collection<Vector3d>> with =
        (field, value) ->
            children(
                    send(
                        state,
                        "{'do':'paint-terrain','node':'land','layer':3,'points':[[0,0]],'radius':20}",
                        "{'do':'set','nodes':['wood'],'field':'scatter.%s','value':%s}"
                            .formatted(field, value)),
                    "wood")
                .values();
    Collection<Vector3d> all = children(state, "wood").values();
    Predicate<Vector3d> isAtEdge = at -> area.distance(area.sections(), 9, at.x, at.z) > -4;
    assertThat(all)
        .hasSizeGreaterThan(900)
        .allMatch(
            at -> area.encloses(at.x, at.z) && Math.abs(ground.height(at.x, at.z) - at.y) < 1e-5);
    assertThat(with.apply("minAltitude", 9))
        .allMatch(at -> at.y >= 9)
        .hasSizeBetween(100, all.size() - 100);
    assertThat(with.apply("minSlope", 20))
        .isNotEmpty()
        .allMatch(at -> ground.normal(at.x, at.z).y < 0.94);
    assertThat(with.apply("layer", 3))
        .hasSizeGreaterThan(20)
        .allMatch(at -> Math.hypot(at.x, at.z) < 20);
    assertThat(with.apply("clumping", 1)).hasSizeBetween(all.size() / 5, all.size() * 4 / 5);
    assertThat(with.apply("fade", 20).stream().filter(isAtEdge).count())
        .isLessThan(all.stream().filter(isAtEdge).count() / 4);
  }

  @Test
  void theExportIsValidAndCollides() {
    Path file =
        Scenes.export(
            hills(
                    ROAD,
                    "{'do':'lake','over':'land','points':[[0,10],[30,15],[35,45]]}",
                    "{'do':'text','text':'Ré','sign':true}",
                    "{'do':'decal','texture':'cliff','position':[0,8,-25],'width':40}")
                .document(),
            folder.resolve("land.glb"));
    Validator.assertValid(file);
    Document back = Scenes.open(file).document();
    assertThat(Scenes.nodes(back, "chunk.*|stretch.*").mapToObj(new Collisions(back)::of))
        .hasSize(9 + 4)
        .containsOnly(Collision.Fit.MESH);
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("diorama.seeds", 4));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void whatIsMadeAgainInPartEqualsWhatIsMadeFromScratch(int seed) {
    Random random = new Random(seed);
    Supplier<String> point =
        () -> "[%d,%d]".formatted(random.nextInt(-80, 80), random.nextInt(-75, 75));
    State state =
        hills(
            ROAD,
            "{'do':'lake','name':'lake','over':'land','points':[[0,10],[30,15],[35,45]]}",
            "{'do':'curve','name':'area','over':'land','closed':true,'points':[[-60,-60],[60,-50],[0,60]]}",
            "{'do':'fence','models':['cube'],'along':'road','scale':3}",
            WOOD,
            "{'do':'scatter','name':'grass','models':['sphere'],'over':['area'],'avoid':['road'],'density':0.15,'spacing':1}",
            "{'do':'set','nodes':['grass'],'field':'scatter.layer','value':1}",
            "{'do':'set','nodes':['grass','wood'],'field':'scatter.fade','value':6}");
    for (int step = 0; step < 8; step++) {
      String curve = List.of("road", "road", "lake", "area").get(random.nextInt(4));
      int node = Scenes.node(state.document(), curve);
      List<CurvePoint> points =
          new ArrayList<>(Curve.COMPONENT.get(state.document(), node).points());
      int index = random.nextInt(points.size());
      points.set(
          index,
          new CurvePoint(
              points
                  .get(index)
                  .at()
                  .add(
                      new Vector2d(random.nextInt(-20, 20), random.nextInt(-20, 20)),
                      new Vector2d()),
              random.nextInt(2) * 9,
              random.nextInt(9),
              random.nextBoolean()));
      state =
          switch (random.nextInt(7)) {
            case 0, 1 ->
                send(
                    state,
                    "{'do':'sculpt','node':'land','brush':'%s','points':[%s,%s],'radius':%d}"
                        .formatted(
                            List.of("raise", "smooth", "ramp", "roughen").get(random.nextInt(4)),
                            point.get(),
                            point.get(),
                            random.nextInt(1, 20)));
            case 2 ->
                send(
                    state,
                    "{'do':'paint-terrain','node':'land','layer':%d,'points':[%s]}"
                        .formatted(random.nextInt(4), point.get()));
            case 3 ->
                send(
                    state,
                    "{'do':'road','over':'land','points':[%s,%s]}"
                        .formatted(point.get(), point.get()));
            case 4 ->
                state.after(
                    new Move(Targets.of(node), new Vector3d(random.nextInt(9), 1, 2), false));
            default ->
                state.after(
                    FeatureRegistry.<List<CurvePoint>>field("curve.points")
                        .set(Targets.of(node), points));
          };
      assertThat(meshes(state.document()))
          .as("step " + step)
          .isEqualTo(meshes(fromScratch(state.document())));
    }
  }

  /** With every region stale, and no cache. */
  private static Document fromScratch(Document document) {
    Draft draft = new Draft(document, Selection.EMPTY);
    Regeneration regeneration = new Regeneration(draft);
    for (int root : regeneration.inOrder()) {
      Recipes.RESULTS.set(
          draft,
          root,
          Recipes.results(document, root).stream()
              .map(region -> new Region(region.id(), 0, region.variants(), region.instances()))
              .toList());
      regeneration.update(root);
    }
    return draft.build();
  }

  /** Each instance's name, place and vertices. */
  private static List<String> meshes(Document document) {
    World world = World.of(document);
    Map<Integer, Integer> hashes = new HashMap<>();
    return Scenes.nodes(document, ".*")
        .filter(node -> document.nodes().mesh(node) >= 0)
        .mapToObj(node ->
            document.nodes().name(node)
                + Arrays.toString(world.matrix(node, new Matrix4x3d()).get(new float[12]))
                + hashes.computeIfAbsent(
                    document.nodes().mesh(node),
                    mesh ->
                        document.model().mesh(mesh).stream()
                            .map(each ->
                                Arrays.hashCode(each.shape().positions())
                                    + Arrays.hashCode(each.shape().attribute("NORMAL", 3))
                                    + Arrays.hashCode(each.shape().attribute("TEXCOORD_0", 2)))
                            .toList()
                            .hashCode()))
        .sorted()
        .toList();
  }
}
