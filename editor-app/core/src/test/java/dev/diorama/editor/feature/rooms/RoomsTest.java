package dev.diorama.editor.feature.rooms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.Progress;
import dev.diorama.assets.TestData;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.gltf.GpuInstancing;
import dev.diorama.assets.model.Model;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.document.NodeNames;
import dev.diorama.editor.document.State;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.ExportFormat;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.export.FlatScene;
import dev.diorama.editor.feature.gameplay.Collision;
import dev.diorama.editor.feature.gameplay.Collisions;
import dev.diorama.editor.feature.recipe.Recipes;
import dev.diorama.editor.feature.recipe.Regeneration;
import dev.diorama.editor.feature.recipe.Region;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.spatial.Heading;
import dev.diorama.editor.spatial.Ray;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import dev.diorama.editor.workspace.ExportTargets;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RoomsTest {
  private static final String L_SHAPE = "[[0,0],[1,0],[2,0],[0,1],[1,1],[2,1],[0,2],[-1,2],[0,3]]";

  private static State blockout() {
    return Scenes.send(
        Scenes.withShapes(), "{'do': 'rooms', 'name': 'r', 'cells': %s}".formatted(L_SHAPE));
  }

  private static State furnished(State rooms) {
    return Scenes.send(
        rooms,
        "{'do': 'mark-edges', 'node': 'r', 'edges': [[1.5, 0], [1.5, 1], [1, 0.5]]}",
        "{'do': 'mark-edges', 'node': 'r', 'edges': [[0, 1.5]], 'kind': 'door'}",
        "{'do': 'add-stairs', 'node': 'r', 'cell': [0, 1], 'up': 'east'}",
        "{'do': 'set', 'nodes': ['r'], 'field': 'rooms.ceilings', 'value': true}");
  }

  private static RoomsRecipe recipe(State state) {
    return RoomsRecipe.of(state.document(), Scenes.node(state.document(), "r"));
  }

  private static MeasuredKit kit(State state) {
    return new MeasuredKit(recipe(state), World.of(state.document()), new EditContext());
  }

  /** How far a ray goes, in cells. */
  private static double range(State state, double x, double y, double z, Vector3dc direction) {
    Vector3d from = new Vector3d(x, y, z).mul(kit(state).cell);
    return SceneIndex.EMPTY
        .update(World.of(state.document()))
        .pick(new Ray(from, direction))
        .map(hit -> hit.point().distance(from) / kit(state).cell)
        .orElse(Double.POSITIVE_INFINITY);
  }

  static Stream<Arguments> kits() {
    return Stream.of(
        Arguments.of("", ""),
        Arguments.of("arena-kit", "wall"),
        Arguments.of("prototype-kit", "Wall"),
        Arguments.of("prototype-kit", "Primitive_Wall"));
  }

  @ParameterizedTest
  @MethodSource("kits")
  void anyKitClosesTheRoomsWithNoGapAndNoFacesInOnePlane(String folder, String wall) {
    State state = blockout();
    if (!folder.isEmpty()) {
      state =
          Scenes.send(
              Scenes.withModels(state, TestData.path(folder)),
              "{'do': 'dress-rooms', 'node': 'r', 'model': '%s'}".formatted(wall));
    }
    state = furnished(state);
    MeasuredKit kit = kit(state);
    SceneIndex index = SceneIndex.EMPTY.update(World.of(state.document()));
    Random random = new Random(1);

    FloorPlan plan = recipe(state).plan();
    for (Site cell :
        plan.sites().filter(site -> site.isCell() && plan.at(site) == Mark.FLOOR).toList()) {
      for (int rays = 0; rays < 600; rays++) {
        Vector3d direction =
            new Vector3d(random.nextGaussian(), random.nextGaussian(), random.nextGaussian())
                .normalize();
        Vector3d inside = kit.point(cell).add(0, 0.6 * kit.wallHeight, 0);
        assertThat(index.pick(new Ray(inside, direction)))
            .as("from %s towards %s", cell, direction)
            .isPresent();
        Ray fromOutside =
            new Ray(
                new Vector3d(inside)
                    .fma(-20 * kit.cell, direction)
                    .add(
                        random.nextDouble(-1, 1) * kit.cell,
                        0,
                        random.nextDouble(-1, 1) * kit.cell),
                direction);
        for (Ray ray :
            direction.y < 0
                ? List.of(fromOutside, new Ray(inside, direction))
                : List.of(new Ray(inside, direction))) {
          assertThat(flickers(index, ray, kit.clearance / 4))
              .as(() ->
                  "at "
                      + index
                          .pick(ray)
                          .map(hit ->
                              hit.point().toString()
                                  + hit.normal()
                                  + NodeNames.of(index.world().document(), hit.node())))
              .isFalse();
        }
      }
    }
  }

  private static boolean flickers(SceneIndex index, Ray ray, double within) {
    return index
        .pick(ray)
        .filter(first ->
            index
                .pick(
                    ray,
                    node ->
                        index.world().document().whole(node)
                            != index.world().document().whole(first.node()))
                .filter(second ->
                    second.normal().dot(first.normal()) > 0.9999
                        && second.point().distance(first.point()) < within)
                .isPresent())
        .isPresent();
  }

  @Test
  void aDoorLetsThroughAndMovesWithItsWall() {
    Vector3d east = new Vector3d(1, 0, 0);
    State state = blockout();
    assertThat(range(state, 0, 0.3, 0, east)).isCloseTo(2.475, within(1e-3));
    state =
        Scenes.send(
            state,
            "{'do': 'mark-edges', 'node': 'r', 'edges': [[2.5, 0]], 'kind': 'door'}",
            "{'do': 'move-wall', 'node': 'r', 'edge': [2.5, 1], 'by': 2}");
    assertThat(range(state, 0, 0.3, 0, east)).isInfinite();
    assertThat(range(state, 0, 0.3, 1, east)).isCloseTo(4.475, within(1e-3));
    assertThat(recipe(state).plan().wallAt(new Site(9, 0, 0))).isEqualTo(Mark.DOOR);
  }

  @Test
  void stairsOpenTheFloorAboveAndTheSliceHidesIt() {
    State state = furnished(blockout());
    Vector3d down = new Vector3d(0, -1, 0);
    assertThat(range(state, -0.3, 1.2, 1, down)).isGreaterThan(0.9);
    assertThat(range(state, 1, 1.2, 1, down)).isCloseTo(0.4, within(1e-3));
    assertThat(range(Scenes.send(state, "{'do': 'slice', 'height': 2.7}"), 1, 5, 1, down))
        .isCloseTo(5, within(1e-3));
  }

  @Test
  void whatIsMadeAgainInPartEqualsWhatIsMadeFromScratch() {
    Random random = new Random(2);
    State state = blockout();
    int node = Scenes.node(state.document(), "r");
    for (int round = 0; round < 150; round++) {
      Site cell = Site.cell(random.nextInt(-3, 3), random.nextInt(6, 10), random.nextInt(2));
      state =
          state.after(
              switch (random.nextInt(6)) {
                case 0 ->
                    new MarkEdges(
                        node,
                        List.of(cell.step(Heading.EAST, 1)),
                        List.of(MarkEdges.EdgeKind.values()).get(random.nextInt(5)));
                case 1 -> new AddStairs(node, cell, Heading.NORTH);
                default -> new PaintRooms(node, List.of(cell), random.nextInt(3) == 0);
              });
    }
    List<Region> fresh = new Regeneration(state.draft(new EditContext())).results(node, List.of());
    assertThat(Recipes.results(state.document(), node)).isEqualTo(fresh);
    assertThat(state.document().subtrees(Ids.of(node)).cardinality() - 1L)
        .isEqualTo(fresh.stream().flatMapToLong(Region::ids).count());
  }

  @Test
  void aCellThatIsNoneIsRefused() {
    assertThatThrownBy(() ->
            Scenes.send(blockout(), "{'do': 'paint-rooms', 'node': 'r', 'cells': [[0.5, 0]]}"))
        .hasMessageContaining("[0.5,0] is no cell");
  }

  @Test
  void roomsAreSolidAsAreCellsThatArePaintedLaterAndTheirPiecesCanStillBeInstanced() {
    Document document =
        Scenes.send(blockout(), "{'do': 'paint-rooms', 'node': 'r', 'cells': [[5, 5]]}").document();
    Ids pieces = document.nodes().children(Scenes.node(document, "r"));
    assertThat(pieces.stream().filter(document::isLive).mapToObj(new Collisions(document)::of))
        .containsOnly(Collision.Fit.MESH);
    Model flat = FlatScene.of(document).model();
    assertThat(
            IntStream.range(0, flat.nodes().size()).mapToObj(new Collisions(Document.of(flat))::of))
        .containsOnly(Collision.Fit.MESH);
    assertThat(GpuInstancing.batch(flat).nodes().size()).isLessThan(5);
    assertThat(
            ExportTargets.prepare(
                    new Export(
                        document,
                        Ids.EMPTY,
                        ExportFormat.GLB,
                        ExportOptions.builtIn("web").orElseThrow()),
                    UserFolders.textureCache(),
                    Progress.NONE)
                .warnings())
        .isEmpty();
  }

  @Test
  void aWalkThatIsBegunOnTheRoofBeginsInTheRoomBelow() {
    State rooms = furnished(blockout());
    MeasuredKit kit = kit(rooms);
    assertThat(recipe(rooms).cellUnderRoof(new Vector3d(2.2 * kit.cell, kit.storeyHeight, 0), kit))
        .contains(Site.cell(2, 0, 0));
    assertThat(recipe(rooms).cellUnderRoof(new Vector3d(2.2 * kit.cell, 0, 0), kit)).isEmpty();
  }
}
