package dev.diorama.editor.feature.walk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.State;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;

class WalkerTest {
  private static final State ROOMS =
      Scenes.send(
          Scenes.withShapes(),
          "{'do': 'rooms', 'name': 'r', 'cells': [[0,0],[1,0],[2,0],[0,1],[1,1]]}",
          "{'do': 'mark-edges', 'node': 'r', 'edges': [[0.5, 0]], 'kind': 'door'}",
          "{'do': 'mark-edges', 'node': 'r', 'edges': [[0.5, 1]]}",
          "{'do': 'add-stairs', 'node': 'r', 'cell': [2, 0], 'up': 'east'}");

  /** Where one ends who is dropped at x = 0 and walks towards +X, turned by an angle. */
  private static Vector3dc walk(State state, double z, double turn) {
    SceneIndex index = SceneIndex.EMPTY.update(World.of(state.document()));
    Walker walker =
        new Walker(index, new Vector3d(0, 1, z), turn - Math.PI / 2, Walker.USUAL_EYE_HEIGHT);
    IntStream.range(0, 80).forEach(_ -> walker.advance(index, new Vector3d(0, 0, -1), 0.1));
    return walker.feet();
  }

  @Test
  void aWalkerGoesThroughADoorAndUpStairsAndStopsAtAWall() {
    Vector3dc end = walk(ROOMS, 0, 0);
    assertThat(end.y()).isCloseTo(3.2, within(1e-3));
    assertThat(end.x()).isBetween(13.4, 13.7);
  }

  @Test
  void aWalkerSlidesAlongAWallIntoItsCorner() {
    Vector3dc end = walk(ROOMS, 3, -0.5);
    assertThat(end.distance(1.6, 0, 5.6)).isLessThan(0.15);
  }

  @Test
  void collisionGoesBeforeMeshes() {
    State ball =
        Scenes.send(
            ROOMS,
            "{'do': 'place', 'model': 'sphere', 'name': 'ball', 'position': [6, 0, 1.6], 'scale': [1, 2, 3.4]}");
    assertThat(
            walk(
                    Scenes.send(
                        ball,
                        "{'do': 'set', 'nodes': ['ball'], 'field': 'collision', 'value': 'box'}"),
                    0,
                    0)
                .x())
        .isBetween(5.1, 5.3);
    assertThat(walk(ball, 0, 0).x()).isGreaterThan(13);
    State blocked =
        Scenes.send(
            ROOMS,
            "{'do': 'add-marker', 'role': 'volume', 'name': 'v', 'position': [5, 0, 0]}",
            "{'do': 'set', 'nodes': ['v'], 'field': 'collision', 'value': 'box'}");
    assertThat(walk(blocked, 0, 0).x()).isBetween(3.6, 3.8);
  }
}
