package dev.diorama.editor.feature.decal;

import static dev.diorama.editor.Scenes.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.TestModels;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.State;
import dev.diorama.editor.spatial.Ray;
import dev.diorama.editor.spatial.SceneIndex;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecalTest {
  @TempDir Path folder;

  private static Bounds box(State state, String name) {
    return World.of(state.document()).extent(Scenes.node(state.document(), name));
  }

  @Test
  void aDecalIsCutToItsSurfaceFollowsItAndFindsAnotherWhenMoved() {
    State state =
        send(
            Scenes.withModels(
                Scenes.withShapes(),
                TestModels.write(folder.resolve("poster.png"), TestModels.png(0xff0000))),
            "{'do':'place','model':'cube','name':'wall'}",
            "{'do':'place','model':'sphere','position':[5,0,0]}",
            "{'do':'decal','name':'mark','texture':'poster','position':[0.4,0.5,0.5],'normal':[0,0,1],'width':0.6}");
    assertThat(box(state, "mark").min().distance(0.1, 0.2, 0.508)).isLessThan(1e-5);
    assertThat(box(state, "mark").max().distance(0.5, 0.8, 0.508)).isLessThan(1e-5);
    assertThat(
            box(
                    send(
                        state,
                        "{'do':'set','nodes':['wall'],'field':'position','value':[0.3,0,0.1]}"),
                    "mark")
                .max()
                .distance(0.7, 0.8, 0.608))
        .isLessThan(1e-5);
    assertThat(
            box(
                    send(
                        state,
                        "{'do':'set','nodes':['mark'],'field':'position','value':[5,0.5,0.5]}"),
                    "mark")
                .size()
                .z)
        .isBetween(0.1, 0.16);
  }

  @Test
  void lettersHaveTheirSizeTheirHolesAndTheirLines() {
    State state = send(Scenes.empty(), "{'do':'text','name':'word','text':'HOH','size':2}");
    SceneIndex index = SceneIndex.EMPTY.update(World.of(state.document()));
    Bounds box = box(state, "word");
    assertThat(box.size().y).isCloseTo(2, within(0.1));
    assertThat(box.size().z).isCloseTo(0.2, within(1e-6));
    assertThat(box.centre().x).isCloseTo(0, within(0.01));
    assertThat(
            Stream.of(0.0, 0.8)
                .map(x ->
                    index
                        .pick(new Ray(new Vector3d(x, box.centre().y, 5), new Vector3d(0, 0, -1)))
                        .isPresent()))
        .containsExactly(false, true);
    assertThat(
            box(
                    send(
                        state,
                        "{'do':'set','nodes':['word'],'field':'text.content','value':'H H H'}",
                        "{'do':'set','nodes':['word'],'field':'text.wrap','value':6}"),
                    "word")
                .size()
                .y)
        .isCloseTo(5.2, within(0.01));
    assertThat(Scenes.notices(state, Scenes.change(state, "{'do':'text','text':'石'}")))
        .singleElement()
        .asString()
        .contains("lacks some characters");
  }
}
