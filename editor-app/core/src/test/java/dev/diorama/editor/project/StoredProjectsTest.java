package dev.diorama.editor.project;

import static dev.diorama.editor.Scenes.node;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.TestModels;
import dev.diorama.assets.Validator;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.web.TextureCodec;
import dev.diorama.assets.web.WebOptimizer;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Flag;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.State;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.export.InstancingMode;
import dev.diorama.editor.feature.gameplay.Kit;
import dev.diorama.editor.feature.preset.Preset;
import dev.diorama.editor.feature.tiles.TileGrid;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What users saved with a release must open, whole, in every later one. Never remake these files.
 */
class StoredProjectsTest {
  @TempDir Path folder;

  private static State open(String name) throws Exception {
    return Scenes.open(Path.of(StoredProjectsTest.class.getResource(name).toURI()));
  }

  @Test
  void version3KeepsItsRecipesAlive() throws Exception {
    State state = open("version-3.diorama");
    Document document = state.document();
    assertThat(Scenes.names(document))
        .hasSize(39)
        .contains("land", "road", "wood", "keep", "plots", "loot");
    assertThat(document.nodes().rest(node(document, "loot")).object("extras").toString())
        .isEqualTo("{\"hp\":40}");
    Validator.assertValid(Scenes.export(document, folder.resolve("out.glb")));

    for (String edit :
        List.of(
            "{'do':'paint-rooms','node':'keep','cells':[[2,0]]}",
            "{'do':'set','nodes':'wood','field':'scatter.density','value':0.1}")) {
      assertThat(Scenes.names(Scenes.send(state, edit).document())).hasSizeGreaterThan(39);
    }
  }

  @Test
  void version2KeepsItsPresetsMarksAndGameplayData() throws Exception {
    Document document = open("version-2.diorama").document();
    Preset preset = Preset.named("site", document).orElseThrow();
    assertThat(preset.path()).isEqualTo("../www/index.html");
    assertThat(preset.onSave()).isTrue();
    assertThat(preset.groups()).isEqualTo(Ids.of(node(document, "row.*")));
    assertThat(preset.options())
        .isEqualTo(
            new ExportOptions(
                ExportOptions.Reader.WEB,
                InstancingMode.GROUPS,
                new WebOptimizer(false, 512, TextureCodec.JPEG, true)));
    assertThat(document.is(Flag.NOT_EXPORTED, node(document, "rock"))).isTrue();
    assertThat(document.is(Flag.INSTANCED, node(document, "row.*"))).isTrue();
    assertThat(document.is(Flag.NEVER_INSTANCED, node(document, "hero.*"))).isTrue();

    Document more = Scenes.place(new State(document), "sphere", 0, 0, 0).document();
    assertThat(Scenes.nodes(more, "sphere.*|crate|volume.*"))
        .map(node -> more.nodes().rest(node).object("extras").toString().replace('"', '\''))
        .containsExactlyInAnyOrder(
            "{'diorama':{'collision':{'model':%d}}}"
                .formatted(Kit.model(new State(more), "sphere").root()),
            "{'hp':40}",
            "{'hp':40}",
            "{'hp':40}",
            "{'diorama':{'role':'volume'}}");
    Validator.assertValid(Scenes.export(more, folder.resolve("out.glb")));
  }

  @Test
  void version1OpensWhole() throws Exception {
    State state = open("version-1.diorama");
    Document document = state.document();
    assertThat(Scenes.names(document))
        .containsExactly(
            "figure",
            "body",
            "hip",
            "knee",
            "face",
            "rock",
            "lamp",
            "hero_0001",
            "figure_0002",
            "body_0003",
            "hip_0004",
            "knee_0005",
            "face_0006",
            "rock_0007",
            "lamp_0008",
            "lamp_0011",
            "crate",
            "row_0014",
            "sphere_0015",
            "sphere_0017");
    assertThat(document.library().models())
        .extracting(LibraryModel::name)
        .containsExactly("quad", "cube", "sphere", "cylinder", "ground", "hero", "lamp");
    assertThat(document.library().models().get(5).sources().getFirst().file())
        .endsWithRaw(Path.of("project/kit/hero.gltf"));
    assertThat(TileGrid.of(document)).isEqualTo(new TileGrid(TileGrid.Shape.FLAT_HEXAGON, 2, 0.5));
    assertThat(document.is(Flag.HIDDEN, node(document, "rock"))).isTrue();

    int crate = node(document, "crate");
    assertThat(World.of(document).origin(crate, new Vector3d())).isEqualTo(new Vector3d(1, 2, 3));
    Material shown =
        document.parts(document.nodes().mesh(crate), document.look(crate)).getFirst().material();
    assertThat(document.model().image(shown.map(Channel.BASE_COLOR).image()).name())
        .isEqualTo("moss");
    assertThat(shown.map(Channel.BASE_COLOR).transform().scaleV()).isEqualTo(3);
    assertThat(
            document
                .library()
                .model(document.template(document.whole(crate)))
                .orElseThrow()
                .isPrefab())
        .isTrue();

    // The second of the row's instances was erased by hand.
    State longer =
        state.after(
            Scenes.change(
                state, "{'do':'set','nodes':'row_0014','field':'scatter.columns','value':4}"));
    assertThat(Scenes.nodes(longer.document(), "sphere.*")).hasSize(3);

    Path export = Scenes.export(document, folder.resolve("out.glb"));
    Validator.assertValid(export);
    assertThat(TestModels.json(export).get("skins").elements()).hasSize(2);
    assertThat(TestModels.json(export).extension("VENDOR_game").get("spawn").natural())
        .isEqualTo(6);
    assertThat(TestModels.json(export).get("nodes").elements().get(6).get("name").text())
        .isEqualTo("lamp");
  }
}
