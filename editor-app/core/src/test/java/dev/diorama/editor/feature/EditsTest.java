package dev.diorama.editor.feature;

import static dev.diorama.editor.Scenes.node;
import static dev.diorama.editor.Scenes.place;
import static dev.diorama.editor.Scenes.select;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.TestModels;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.ImageUsers;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.Delete;
import dev.diorama.editor.feature.hierarchy.Duplicate;
import dev.diorama.editor.feature.hierarchy.HierarchyFeature;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.ImageFile;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.feature.library.RemoveModel;
import dev.diorama.editor.feature.library.UnloadTextures;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.transform.Move;
import dev.diorama.editor.feature.transform.TransformFeature;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.List;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditsTest {
  @TempDir Path folder;
  private final State shapes = Scenes.empty().after(new AddShapes());

  private static List<String> names(State state) {
    return Scenes.names(state.document());
  }

  @Test
  void newNamesAreUniqueAndNeverRenumbered() {
    State state =
        place(place(shapes, "cube", 0, 0, 0), "cube", 1, 0, 0)
            .after(new Duplicate(Targets.SELECTION));
    assertThat(names(state)).containsExactly("cube_0001", "cube_0002", "cube_0003");
    state = select(state, "cube_0002").after(new Delete(Targets.SELECTION));
    state =
        state.after(
            HierarchyFeature.NAME.set(
                Targets.of(node(state.document(), "cube_0001")), "cube_0004"));
    assertThat(names(place(state, "cube", 0, 0, 0)))
        .containsExactly("cube_0004", "cube_0003", "cube_0005");
  }

  @Test
  void namesStayClearOfThoseInAnOpenedFile() {
    Path file =
        TestModels.gltf(
            folder.resolve("a.gltf"),
            "\"nodes\": [{\"name\": \"wall\"}, {\"name\": \"wall_0001\"}]");
    assertThat(names(select(Scenes.open(file), "wall").after(new Duplicate(Targets.SELECTION))))
        .containsExactly("wall", "wall_0001", "wall_0002");
  }

  @Test
  void aMoveIsInTheWorldAndReachesASelectedChildOnlyOnce() {
    Path file =
        TestModels.gltf(
            folder.resolve("a.gltf"),
            """
            "nodes": [{"children": [1], "rotation": [0, 0.6, 0, 0.8], "scale": [2, 3, 4]},
                      {"name": "a", "children": [2]}, {"name": "b"}]
            """);
    State moved =
        select(Scenes.open(file), "a|b")
            .after(new Move(Targets.SELECTION, new Vector3d(1, 2, 3), false));
    Vector3d place =
        World.of(moved.document()).matrix(2, new Matrix4x3d()).getTranslation(new Vector3d());
    assertThat(place.distance(1, 2, 3)).isLessThan(1e-5);
  }

  @ParameterizedTest
  @CsvSource({"10, 170, -30", "0, -90, 0", "90, 40, 0", "-90, -120, 0"})
  void anglesReadBackAsTheyWereTyped(double x, double y, double z) {
    State state =
        place(shapes, "cube", 0, 0, 0)
            .after(TransformFeature.ROTATION.set(Targets.SELECTION, new Vector3d(x, y, z)));
    var read = TransformFeature.ROTATION.get(state.document(), state.selection().active());
    assertThat(read.distance(x, y, z)).isLessThan(0.01);
  }

  @Test
  void aTextureReachesOneInstanceAndUnloadingItLeavesThatPlain() {
    State state = place(place(shapes, "cube", 0, 0, 0), "cube", 2, 0, 0);
    state =
        state.after(
            new LibraryUpdate(
                List.of(), List.of(new ImageFile("moss", TestModels.png(0x00ff00), null))));
    state = state.after(new LookFields(0).texture().set(Targets.of(state.selection()), 0));
    Document document = state.document();
    int dressed = node(document, "cube_0002");
    assertThat(ImageUsers.count(document)).containsExactly(1);
    assertThat(ImageUsers.of(document, Ids.of(0)).stream()).containsExactly(dressed);
    int mesh = document.nodes().mesh(dressed);
    assertThat(
            document
                .parts(mesh, document.look(dressed))
                .getFirst()
                .material()
                .map(Channel.BASE_COLOR)
                .image())
        .isZero();

    Document unloaded = state.after(new UnloadTextures(Ids.of(0))).document();
    assertThat(unloaded.parts(mesh, unloaded.look(dressed)))
        .isEqualTo(document.parts(mesh, document.look(node(document, "cube_0001"))));
  }

  @Test
  void aModelLeavesTheLibraryWithItsDataOnceItIsNotPlaced() {
    State placed = place(shapes, "cube", 0, 0, 0);
    assertThatThrownBy(() -> placed.after(new RemoveModel(1)))
        .hasMessageContaining("cube is in the scene");
    Document removed =
        placed.after(new Delete(Targets.SELECTION)).after(new RemoveModel(1)).document();
    assertThat(removed.library().models()).hasSize(4);
    assertThat(removed.model().table(Kind.MESH).ids()).hasSize(4);
  }
}
