package dev.diorama.editor.feature.library;

import static dev.diorama.editor.Scenes.importing;
import static dev.diorama.editor.Scenes.node;
import static dev.diorama.editor.Scenes.nodes;
import static dev.diorama.editor.Scenes.place;
import static dev.diorama.editor.Scenes.select;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.Validator;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.Showroom;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.Delete;
import dev.diorama.editor.feature.lighting.Environment;
import dev.diorama.editor.feature.material.LookFields;
import dev.diorama.editor.feature.transform.Move;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.spatial.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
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
        new LookFields(0).tint().set(Targets.of(select(state, node).selection()), GREEN));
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
        select(tinted(state, "roof"), "door")
            .after(new Move(Targets.SELECTION, new Vector3d(1, 0, 0), false));
    state = select(state, "pipe").after(new Delete(Targets.SELECTION));
    ProjectFile.write(state.document(), folder.resolve("p.diorama"), Progress.NONE);
    State reopened = Scenes.open(folder.resolve("p.diorama"));
    int roof = node(reopened.document(), "roof");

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
        .containsExactlyInAnyOrder("house_0001", "door", "roof", "attic");
    assertThat(translation(after, "house_.*")).isEqualTo(new Vector3d(5, 0, 0));
    assertThat(translation(after, "door")).isEqualTo(new Vector3d(1, 0, 0));
    assertThat(translation(after, "roof")).isEqualTo(new Vector3d(0, 9, 0));
    assertThat(after.nodes().parent(roof)).isEqualTo(node(after, "attic"));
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
    assertThat(state.document().look(node(state.document(), "hut")).slot(0).tint())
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
    state = state.after(new UnloadTextures(Ids.of(0))).after(importing(changed));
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
    List<String> warnings = new ArrayList<>();
    Change read =
        Scenes.prepare(new Import(folder.resolve("kit")), Document.empty(), warnings::add);
    assertThat(warnings).singleElement().asString().contains("broken.glb", "cut short");
    State state = Scenes.empty().after(read);
    assertThat(state.document().roots().isEmpty()).isTrue();
    assertThat(state.document().library().models())
        .extracting(model -> model.category() + "|" + model.name())
        .hasSize(200)
        .contains("kit/walls|part0", "kit|part1");

    model("kit/part1.gltf.gltf", RED, "{'mesh': 0, 'name': 'v2'}");
    Document reloaded = state.after(importing(folder.resolve("kit"))).document();
    assertThat(reloaded.library().models())
        .extracting(LibraryModel::root)
        .hasSize(200)
        .doesNotHaveDuplicates();
    assertThat(reloaded.images()).hasSize(1);
    assertThat(reloaded.model().table(Kind.MATERIAL).ids()).hasSize(3);
  }

  private static final String DOOR_AND_ROOF =
      "{'children': [1, 2]}, {'name': '%s', 'mesh': 0, 'translation': [1, 0, 0]}, {'name': 'roof', 'mesh': 0, 'translation': [0, 3, 0]}";

  private State withAChangedDoor() {
    return Scenes.send(
        placed(DOOR_AND_ROOF.formatted("door")),
        "{'do':'move','nodes':'door','offset':[0,0,4]}",
        "{'do':'set','nodes':'door','field':'name','value':'front'}");
  }

  @Test
  void aPartThatTheSourceRenamesKeepsItsChanges() {
    Change reload = importing(model("house.gltf", RED, DOOR_AND_ROOF.formatted("door.001")));
    Document after = withAChangedDoor().after(reload).document();
    assertThat(Scenes.names(after)).containsExactly("house_0001", "front", "roof");
    assertThat(translation(after, "front")).isEqualTo(new Vector3d(1, 0, 4));
  }

  @Test
  void aChangedPartThatTheSourceLeavesOutStaysIsToldOfAndFollowsAgainWhenItIsBack() {
    State state = withAChangedDoor();
    Change without =
        importing(
            model(
                "house.gltf",
                RED,
                "{'children': [1]}, {'name': 'roof', 'mesh': 0, 'translation': [0, 3, 0]}"));
    assertThat(Scenes.notices(state, without)).singleElement().asString().contains("front");
    state = Scenes.reopened(state.after(without), folder.resolve("p.diorama"));
    assertThat(state.document().nodes().mesh(node(state.document(), "front"))).isNotNegative();

    Document back =
        state
            .after(importing(model("house.gltf", BLUE, DOOR_AND_ROOF.formatted("door"))))
            .document();
    assertThat(Scenes.names(back)).containsExactlyInAnyOrder("house_0001", "front", "roof");
    assertThat(translation(back, "front")).isEqualTo(new Vector3d(1, 0, 4));
    assertThat(back.nodes().mesh(node(back, "front")))
        .isEqualTo(back.nodes().mesh(node(back, "roof")));
  }

  @Test
  void copiesThatWereTakenOutOfAModelKeepTheirMeshes() {
    State state =
        Scenes.send(
            placed(DOOR_AND_ROOF.formatted("door")),
            "{'do':'duplicate','nodes':'door'}",
            "{'do':'reparent','nodes':'selection'}");
    Document after =
        state
            .after(
                importing(
                    model(
                        "house.gltf",
                        BLUE,
                        "{'children': [1]}, {'name': 'roof', 'mesh': 0, 'translation': [0, 3, 0]}")))
            .document();
    assertThat(World.of(after).bounds(node(after, "door_.*")).isEmpty()).isFalse();
    Validator.assertValid(Scenes.export(after, folder.resolve("out.glb")));
  }

  @Test
  void aSourceWhoseImageHasGoneKeepsTheOneThatTheProjectHolds() throws IOException {
    Blob png = TestModels.png(0x123456);
    Path picture = TestModels.write(folder.resolve("wall.png"), png);
    String file =
        "'images':[{'uri':'wall.png'}],'textures':[{'source':0}],'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],'meshes':[{'primitives':[%s]}],'nodes':[{'mesh':0,'name':'%s'}]"
            .replace('\'', '"');
    State state =
        place(
            Scenes.empty()
                .after(
                    importing(
                        TestModels.gltf(folder.resolve("house.gltf"), file.formatted(RED, "v1")))),
            "house",
            0,
            0,
            0);
    Files.delete(picture);
    assertThat(
            shownImage(
                state
                    .after(
                        importing(
                            TestModels.gltf(
                                folder.resolve("house.gltf"), file.formatted(RED, "v2"))))
                    .document()))
        .isEqualTo(png);
  }

  @Test
  void anImportTakesASkyTellsWhatItSkipsAndKeepsKitsApart() {
    for (String kit : List.of("town", "forest")) {
      model(kit + "/gltf/thing.gltf", RED, "{'mesh': 0}");
    }
    for (String name : List.of("thing.blend", "LICENSE", "Notes.TXT", "Visit us.url")) {
      TestModels.write(folder.resolve("town/gltf/" + name), Blob.of("hello"));
    }
    Showroom.overcast(folder.resolve("town/gltf"));
    List<String> warnings = new ArrayList<>();
    State state = Scenes.empty();
    for (String kit : List.of("town", "forest")) {
      state =
          state.after(
              Scenes.prepare(
                  new Import(folder.resolve(kit + "/gltf")), state.document(), warnings::add));
    }
    assertThat(warnings).singleElement().asString().endsWith("left out: thing.blend.");
    assertThat(state.document().library().models())
        .extracting(LibraryModel::category)
        .containsExactly("town", "forest");
    assertThat(Environment.PANORAMA.get(state.document(), 0).name()).isEqualTo("overcast.hdr");
  }

  @Test
  void aMaterialThatBothTheUserAndTheFileHaveChangedGetsBothChanges() {
    Path file = folder.resolve("shed.gltf");
    BiFunction<Double, Double, Change> shed =
        (metallic, roughness) ->
            importing(
                TestModels.gltf(
                    file,
                    """
                    "materials": [{"name": "tin", "pbrMetallicRoughness": {"metallicFactor": %s, "roughnessFactor": %s}}],
                    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}], "nodes": [{"mesh": 0}]
                    """
                        .formatted(metallic, roughness)));
    State state =
        Scenes.send(
            place(Scenes.empty().after(shed.apply(1.0, 1.0)), "shed", 0, 0, 0),
            "{'do': 'set', 'materials': 'tin', 'field': 'material.roughness', 'value': 0.25}");
    for (double metallic : new double[] {0.5, 0.75}) {
      state =
          Scenes.reopened(state, folder.resolve("level.diorama"))
              .after(shed.apply(metallic, metallic));
      Document document = state.document();
      Material shown =
          document
              .parts(document.nodes().mesh(Scenes.node(document, "shed.*")), Look.PLAIN)
              .getFirst()
              .material();
      assertThat(List.of(shown.metallic(), shown.roughness()))
          .containsExactly((float) metallic, 0.25f);
      assertThat(document.model().table(Kind.MATERIAL).ids()).hasSize(1);
    }
  }
}
