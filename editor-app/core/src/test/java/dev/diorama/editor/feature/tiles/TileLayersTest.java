package dev.diorama.editor.feature.tiles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.TestData;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.State;
import dev.diorama.editor.spatial.Ray;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class TileLayersTest {
  private static List<String> tiles(State state) {
    Document document = state.document();
    return document.having(Flag.TILE).stream()
        .mapToObj(node -> document.library().require(document.placedModel(node)).name())
        .sorted()
        .toList();
  }

  @Test
  void aPropStandsOnTheFloorAndIsErasedFirst() {
    State state =
        Scenes.send(
            Scenes.withShapes(),
            "{'do': 'set', 'field': 'tiles.size', 'value': 10}",
            "{'do': 'paint-tiles', 'cells': [[0, 0]], 'model': 'ground'}",
            "{'do': 'paint-tiles', 'cells': [[0, 0]], 'model': 'cube'}",
            "{'do': 'paint-tiles', 'cells': [[0, 0]], 'model': 'sphere'}");
    assertThat(tiles(state)).containsExactly("ground", "sphere");
    assertThat(tiles(Scenes.send(state, "{'do': 'paint-tiles', 'cells': [[0, 0]]}")))
        .containsExactly("ground");
  }

  @Test
  void severalModelsAreMixedAndACellKeepsItsOwn() {
    String paint = "{'do': 'paint-tiles', 'cells': %s, 'model': ['cube', 'cylinder']}";
    State state =
        Scenes.send(
            Scenes.withShapes(), paint.formatted("[[0,0],[1,0],[2,0],[0,1],[1,1],[2,1],[0,2]]"));

    assertThat(tiles(state)).hasSize(7).containsOnly("cube", "cylinder");
    assertThat(Scenes.send(state, paint.formatted("[[0,2],[2,1],[0,1],[1,0]]")).document())
        .isSameAs(state.document());
  }

  @Test
  void aCellThatIsNoneIsRefused() {
    assertThatThrownBy(() ->
            Scenes.send(
                Scenes.withShapes(), "{'do': 'paint-tiles', 'cells': [[0.5, 0]], 'model': 'cube'}"))
        .hasMessageContaining("two whole numbers");
  }

  @Test
  void streetsTakeThePiecesThatJoinTheirNeighbours() {
    State state =
        Scenes.send(
            Scenes.withModels(Scenes.empty(), TestData.path("city-kit")),
            "{'do': 'paint-tiles', 'cells': [[0,0],[1,0],[2,0],[3,0],[3,1]], 'model': 'road-straight', 'connect': true}",
            "{'do': 'paint-tiles', 'cells': [[1,-1],[1,1],[2,-1]], 'model': 'road-straight', 'connect': true}",
            "{'do': 'paint-tiles', 'cells': [[1,-1]], 'connect': true}");
    assertThat(tiles(state))
        .containsExactly(
            "road-corner",
            "road-split",
            "road-split",
            "road-straight",
            "road-straight",
            "road-straight",
            "road-straight");
    SceneIndex index = SceneIndex.EMPTY.update(World.of(state.document()));
    DoubleBinaryOperator height =
        (x, z) ->
            index
                .pick(new Ray(new Vector3d(x, 1, z), new Vector3d(0, -1, 0)))
                .orElseThrow()
                .point()
                .y();
    double street = height.applyAsDouble(0, 0.1);
    for (double[] joint :
        new double[][] {
          {0.52, 0.1},
          {1.1, 0.48},
          {2.1, -0.48},
          {2.1, -0.52},
          {2.52, 0.1},
          {3.1, 0.48},
          {3.1, 0.52}
        }) {
      assertThat(height.applyAsDouble(joint[0], joint[1]))
          .as(Arrays.toString(joint))
          .isCloseTo(street, within(0.004));
    }
  }
}
