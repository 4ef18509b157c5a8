package dev.diorama.editor.edit;

import static dev.diorama.editor.Scenes.importing;
import static dev.diorama.editor.Scenes.node;
import static dev.diorama.editor.Scenes.nodes;
import static dev.diorama.editor.Scenes.place;
import static dev.diorama.editor.Scenes.select;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.project.Importer;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloadTest {
  private static final Rgba GREEN = new Rgba(0, 1, 0, 1);
  private static final String RED =
      "{\"attributes\": {\"POSITION\": 0, \"TEXCOORD_0\": 3}, \"material\": 0}";
  private static final String BLUE = "{\"attributes\": {\"POSITION\": 1}, \"material\": 1}";

  @TempDir Path folder;

  /** Node 0 is the root. */
  private Path model(String name, String primitives, String nodes) {
    return TestModels.gltf(
        folder.resolve(name),
        "%s, \"meshes\": [{\"primitives\": [%s]}], \"nodes\": [%s], \"scenes\": [{\"nodes\": [0]}]"
            .formatted(TestModels.materials(), primitives, nodes.replace('\'', '"')));
  }

  private State placed(String nodes) {
    return place(
        Scenes.empty().after(importing(model("house.gltf", RED, nodes))), "house", 5, 0, 0);
  }

  private static State tinted(State state, String node) {
    return state.after(
        new SetLook("Tint", select(state, node).selection(), 0, look -> look.withTint(GREEN)));
  }

  private static Vector3d translation(Document document, String name) {
    return document.nodes().translation(node(document, name), new Vector3d());
  }

  @Test
  void theUsersChangesSurviveAndTheRestFollowsTheFileAlsoThroughAProject() {
    State state =
        placed(
            """
            {'children': [1, 2, 3, 4]}, {'name': 'door', 'mesh': 0}, {'name': 'roof', 'mesh': 0},
            {'name': 'pipe', 'mesh': 0}, {'name': 'sign', 'mesh': 0}
            """);
    state =
        select(tinted(state, "roof_.*"), "door_.*")
            .after(new Move(World.EMPTY, new Vector3d(1, 0, 0)));
    state = select(state, "pipe_.*").after(new Delete());
    ProjectFile.write(state.document(), folder.resolve("p.diorama"), Progress.NONE);
    State reopened = Scenes.open(folder.resolve("p.diorama"));
    int roof = node(reopened.document(), "roof_0003");

    Path changed =
        model(
            "house.gltf",
            BLUE + "," + RED,
            """
            {'children': [1, 2, 4]}, {'name': 'pipe', 'mesh': 0}, {'name': 'attic', 'children': [3]},
            {'name': 'roof', 'mesh': 0, 'translation': [0, 9, 0]},
            {'name': 'door', 'mesh': 0, 'translation': [0, 0, 7]}
            """);
    Document after = reopened.after(importing(changed)).document();

    assertThat(nodes(after, ".*").mapToObj(after.nodes()::name))
        .containsExactlyInAnyOrder("house_0001", "door_0002", "roof_0003", "attic_0006");
    assertThat(translation(after, "house_.*")).isEqualTo(new Vector3d(5, 0, 0));
    assertThat(translation(after, "door_.*")).isEqualTo(new Vector3d(1, 0, 0));
    assertThat(translation(after, "roof_.*")).isEqualTo(new Vector3d(0, 9, 0));
    assertThat(after.nodes().parent(roof)).isEqualTo(node(after, "attic_.*"));
    assertThat(after.look(roof).slots())
        .containsExactly(SlotLook.PLAIN, SlotLook.PLAIN.withTint(GREEN));
    assertThat(after.model().table(Kind.MESH).ids()).hasSize(1);
  }

  @Test
  void aLookFollowsItsMeshWhenTheFilesRootGainsATransformAndLosesItAgain() {
    State state = tinted(placed("{'name': 'hut', 'mesh': 0}"), "house_.*");
    state =
        state.after(
            importing(model("house.gltf", RED, "{'name': 'hut', 'mesh': 0, 'scale': [2, 2, 2]}")));
    assertThat(state.document().look(node(state.document(), "hut_.*")).slot(0).tint())
        .isEqualTo(GREEN);
    assertThat(World.of(state.document()).bounds().maxX()).isEqualTo(7);

    Document back =
        state.after(importing(model("house.gltf", RED, "{'name': 'hut', 'mesh': 0}"))).document();
    assertThat(back.look(node(back, ".*")).slot(0).tint()).isEqualTo(GREEN);
    assertThat(World.of(back).bounds().maxX()).isEqualTo(6);
  }

  @Test
  void aReplacedTextureStaysReplacedAndAnUnloadedOneComesBackOnImport() {
    Blob moss = TestModels.png(0x00ff00);
    State state =
        placed("{'mesh': 0}").after(new ReplaceImage(0, new ImageFile("moss", moss, null)));
    Path changed = model("house.gltf", RED, "{'mesh': 0, 'name': 'v2'}");
    state = state.after(importing(changed));
    assertThat(shownImage(state.document())).isEqualTo(moss);
    state = state.after(new UnloadImages(Ids.of(0))).after(importing(changed));
    assertThat(shownImage(state.document())).isEqualTo(TestModels.png(0xff0000));
  }

  private static Blob shownImage(Document document) {
    int node = node(document, "house_.*");
    var material =
        document.parts(document.nodes().mesh(node), document.look(node)).getFirst().material();
    return document.model().image(material.map(Channel.BASE_COLOR).image()).bytes();
  }

  @Test
  void aKitsModelsShareOneTextureAndMaterialAlsoAfterAReload() {
    for (int i = 0; i < 200; i++) {
      model("kit/" + (i % 2 == 0 ? "walls/" : "") + "part" + i + ".gltf.gltf", RED, "{'mesh': 0}");
    }
    TestModels.write(folder.resolve("kit/broken.glb"), Blob.of("glTF"));
    TestModels.write(folder.resolve("kit/__MACOSX/._part1.glb"), Blob.of("litter"));
    var read = Importer.read(List.of(folder.resolve("kit")), ReadAccess.STRICT, Progress.NONE);
    assertThat(read.warnings()).singleElement().asString().contains("broken.glb", "cut short");
    State state = Scenes.empty().after(read.value());
    assertThat(state.document().roots().isEmpty()).isTrue();
    assertThat(state.document().library().models())
        .extracting(model -> model.category() + "|" + model.name())
        .hasSize(200)
        .contains("kit/walls|part0", "kit|part1");

    model("kit/part1.gltf.gltf", RED, "{'mesh': 0, 'name': 'v2'}");
    Document reloaded = state.after(importing(folder.resolve("kit"))).document();
    assertThat(reloaded.library().models())
        .extracting(LibraryModel::id)
        .hasSize(200)
        .doesNotHaveDuplicates();
    assertThat(reloaded.images()).hasSize(1);
    assertThat(reloaded.model().table(Kind.MATERIAL).ids()).hasSize(1);
  }
}
