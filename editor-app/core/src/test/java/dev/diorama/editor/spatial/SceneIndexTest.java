package dev.diorama.editor.spatial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.column.Ids;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.Delete;
import dev.diorama.editor.feature.hierarchy.Duplicate;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.Place;
import dev.diorama.editor.feature.transform.Move;
import dev.diorama.editor.feature.transform.TransformFeature;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Intersectiond;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class SceneIndexTest {
  private static final int QUAD = 0;
  private static final int CUBE = 1;
  private static final int SPHERE = 2;
  private static final int GROUND = 4;
  private static final Vector3d DOWN = new Vector3d(0, -1, 0);

  private State state = new State(Document.empty()).after(new AddShapes());

  private int place(int model, double x, double y, double z) {
    state = state.after(new Place(model, new Vector3d(x, y, z)));
    return state.selection().active();
  }

  private void scale(double x, double y, double z) {
    state = state.after(TransformFeature.SCALE.set(Targets.SELECTION, new Vector3d(x, y, z)));
  }

  private Optional<PickResult> pick(double x, double y, double z, Vector3d direction) {
    return SceneIndex.EMPTY
        .update(World.of(state.document()))
        .pick(new Ray(new Vector3d(x, y, z), direction));
  }

  @Test
  void aRayThroughTheCornerOfASpheresBoxMeetsTheGroundBehindIt() {
    int ground = place(GROUND, 0, 0, 0);
    int sphere = place(SPHERE, 0, 0, 0);

    assertThat(pick(0.45, 5, 0.45, DOWN).orElseThrow().node()).isEqualTo(ground);
    PickResult top = pick(0, 5, 0, DOWN).orElseThrow();
    assertThat(top.node()).isEqualTo(sphere);
    assertThat(top.point().y()).isCloseTo(1, within(1e-4));
  }

  @Test
  void aCulledBackLetsTheRayThroughAndADoubleSidedOneDoesNot() {
    place(GROUND, 0, 0, 0);
    int quad = place(QUAD, 20, 0, 0);

    assertThat(pick(1, -5, 2, new Vector3d(0, 1, 0))).isEmpty();
    assertThat(pick(20, 0.5, -5, new Vector3d(0, 0, 1)).map(PickResult::node)).contains(quad);
  }

  @Test
  void aMirroredCubeIsMetOnItsOutside() {
    place(CUBE, 0, 0, 0);
    scale(-1, 2, 1);

    assertThat(pick(0.1, 5, 0.2, DOWN).orElseThrow().point().y()).isCloseTo(2, within(1e-5));
  }

  @Test
  void tinyThingsAreMetAndThingsOfNoSizeDoNoHarm() {
    int tiny = place(SPHERE, 0, 0, 0);
    scale(1e-4, 1e-4, 1e-4);
    place(CUBE, 0, 1e-3, 0);
    scale(0, 0, 0);

    assertThat(pick(0, 1e-2, 0, DOWN).map(PickResult::node)).contains(tiny);
  }

  @Test
  void aRectangleTakesTheMiddlesThatAreSeenInItFromWholeAndPartChunks() {
    for (int i = 0; i < 4_000; i++) {
      place(CUBE, i % 40, 0, Math.floorDiv(i, 40));
    }
    World world = World.of(state.document());
    Projection view =
        new Projection(
            Camera.lookingAt(new Vector3d(20, 120, 150), new Vector3d(20, 0, 50), 1), 1000, 1000);
    Vector2d from = view.project(new Vector3d(-30, 0, 10.3));
    Vector2d to = view.project(new Vector3d(70, 0, 85.3));
    List<Integer> found = new ArrayList<>();
    SceneIndex.EMPTY.update(world).forEachWithin(view, from, to, found::add);
    List<Integer> seen =
        IntStream.range(0, state.document().nodes().size())
            .filter(world::isShown)
            .filter(node -> {
              double y = view.project(world.bounds(node).centre()).y;
              return y > from.y && y < to.y;
            })
            .boxed()
            .toList();
    assertThat(seen).hasSize(75 * 40);
    assertThat(found.stream().sorted()).isEqualTo(seen);
  }

  @Test
  void afterAnyEditsAnUpdatedIndexFindsWhatTestingEveryCubeFinds() {
    Random random = new Random(5);
    for (int i = 0; i < 2_500; i++) {
      place(CUBE, random.nextFloat(40), random.nextFloat(10), random.nextFloat(40));
    }
    World world = World.EMPTY;
    SceneIndex index = SceneIndex.EMPTY;
    List<State> earlier = new ArrayList<>();
    int hits = 0;
    for (int round = 0; round < 40; round++) {
      world = world.update(state.document());
      index = index.update(world);
      int[] shown =
          IntStream.range(0, state.document().nodes().size()).filter(world::isShown).toArray();
      assertThat(index.instances()).isEqualTo(shown.length);
      assertThat(index.bounds().min().distance(world.bounds().min())).isLessThan(1e-5);
      assertThat(index.bounds().max().distance(world.bounds().max())).isLessThan(1e-5);
      for (int i = 0; i < 25; i++) {
        Ray ray =
            new Ray(
                new Vector3d(random.nextFloat(40), 90, random.nextFloat(40)),
                new Vector3d(random.nextDouble(-0.1, 0.1), -1, 0).normalize());
        Optional<Double> found = index.pick(ray).map(hit -> hit.point().distance(ray.origin()));
        assertThat(found.orElse(1000.0))
            .isCloseTo(nearestBox(world, shown, ray, 1000), within(1e-3));
        hits += found.isPresent() ? 1 : 0;
      }
      earlier.add(state);
      Selection some =
          Selection.of(Ids.of(random.ints(200, 0, 600).map(at -> shown[shown.length - 1 - at])));
      state =
          switch (round % 4) {
            case 0 ->
                new State(state.document(), some)
                    .after(new Move(Targets.SELECTION, new Vector3d(1.5, 2, -0.5), false));
            case 1 -> new State(state.document(), some).after(new Duplicate(Targets.SELECTION));
            case 2 -> new State(state.document(), some).after(new Delete(Targets.SELECTION));
            default -> earlier.get(random.nextInt(earlier.size()));
          };
    }
    assertThat(hits).isBetween(300, 950);
  }

  private static double nearestBox(World world, int[] nodes, Ray ray, double limit) {
    double nearest = limit;
    Vector2d span = new Vector2d();
    for (int node : nodes) {
      Bounds box = world.bounds(node);
      if (Intersectiond.intersectRayAab(
          ray.origin(), ray.direction(), box.min(), box.max(), span)) {
        nearest = Math.min(nearest, span.x);
      }
    }
    return nearest;
  }
}
