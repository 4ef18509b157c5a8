package dev.diorama.editor.feature.material;

import static dev.diorama.editor.Scenes.importing;
import static dev.diorama.editor.Scenes.node;
import static dev.diorama.editor.Scenes.place;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.Validator;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Material.AlphaMode;
import dev.diorama.assets.material.Material.Channel;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.material.Sampler;
import dev.diorama.assets.material.UvTransform;
import dev.diorama.assets.model.Kind;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.ImageUsers;
import dev.diorama.editor.document.State;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.library.AddShapes;
import dev.diorama.editor.feature.library.ImageFile;
import dev.diorama.editor.feature.library.LibraryUpdate;
import dev.diorama.editor.feature.transform.TransformFeature;
import dev.diorama.editor.project.ProjectFile;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MaterialsTest {
  @TempDir Path folder;

  private static ImageFile image(String name, int rgb) {
    return new ImageFile(name, TestModels.png(rgb), null);
  }

  private static Material shown(State state, String name) {
    Document document = state.document();
    int node = node(document, name);
    return document.parts(document.nodes().mesh(node), document.look(node)).getFirst().material();
  }

  /** A model with no UVs, of the blue material. */
  private Path rock(String extras) {
    return TestModels.gltf(
        folder.resolve("rock.gltf"),
        TestModels.materials()
            + ", \"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"material\": 1}]}],"
            + "\"nodes\": [{\"mesh\": 0, \"extras\": %s}]".formatted(extras));
  }

  private State twoRocks() {
    return place(
        place(Scenes.empty().after(importing(rock("1"))), "rock", 0, 0, 0), "rock", 2, 0, 0);
  }

  @Test
  void everyFieldAndMapReachesAllUsersAValidExportAndSurvivesAReload() {
    Sampler blocky =
        new Sampler(
            Sampler.Filter.NEAREST,
            Sampler.Filter.NEAREST,
            Sampler.Mipmaps.LINEAR,
            Sampler.Wrap.CLAMP,
            Sampler.Wrap.MIRROR);
    State state = twoRocks();
    for (Channel channel : Channel.CORE) {
      state = state.after(editing(1, MaterialChange.map(channel, 0)));
    }
    for (MaterialChange change :
        List.of(
            MaterialChange.baseColor(new Rgba(0.5f, 2, 0, 1)),
            MaterialChange.metallic(0.25f),
            MaterialChange.roughness(0.75f),
            MaterialChange.normalScale(2),
            MaterialChange.occlusionStrength(0.5f),
            MaterialChange.alphaCutoff(0.1f),
            MaterialChange.alphaMode(AlphaMode.BLEND),
            MaterialChange.doubleSided(true),
            MaterialChange.sampler(blocky))) {
      state = state.after(editing(1, change));
    }
    Path file =
        Scenes.export(state.after(importing(rock("2"))).document(), folder.resolve("out.glb"));
    Validator.assertValid(file);
    Material exported = shown(Scenes.open(file), "rock_0001");
    assertThat(
            List.of(
                exported.baseColor(),
                exported.metallic(),
                exported.roughness(),
                exported.emissive(),
                exported.alphaMode(),
                exported.doubleSided()))
        .containsExactly(new Rgba(0.5f, 1, 0, 1), 0.25f, 0.75f, Rgba.WHITE, AlphaMode.BLEND, true);
    assertThat(exported.maps().values()).hasSize(5).allMatch(map -> map.sampler().equals(blocky));
  }

  @Test
  void anOwnMaterialLooksTheSameAndThenChangesAlone() {
    State state = twoRocks();
    state = state.after(new LookFields(0).texture().set(Targets.of(state.selection()), 0));
    State own = state.after(new OwnMaterial(Targets.of(state.selection()), 0));
    assertThat(shown(own, "rock_0002")).isEqualTo(shown(state, "rock_0002"));
    int material = own.document().look(own.selection().active()).slot(0).material();
    own = own.after(editing(material, MaterialChange.roughness(0)));
    assertThat(List.of(shown(own, "rock_0001").roughness(), shown(own, "rock_0002").roughness()))
        .containsExactly(1f, 0f);
  }

  @Test
  void aSpecularGlossinessMaterialIsConvertedOnlyByAChangeThatItWouldHide() {
    State state =
        Scenes.open(
                TestModels.gltf(
                    folder.resolve("old.gltf"),
                    """
                    "materials": [{"extensions": {"KHR_materials_pbrSpecularGlossiness":
                      {"diffuseFactor": [0, 1, 0, 1], "glossinessFactor": 0.75}}}]
                    """))
            .after(editing(0, MaterialChange.name("old")));
    assertThat(state.document().model().field(Kind.MATERIAL, 0).get("extensions").exists())
        .isTrue();
    Material metal =
        state.after(editing(0, MaterialChange.metallic(1))).document().model().material(0);
    assertThat(List.of(metal.baseColor(), metal.metallic(), metal.roughness()))
        .containsExactly(new Rgba(0, 1, 0, 1), 1f, 0.25f);
  }

  @Test
  void oneTextureTakesAnothersPlaceInLooksAndMaterials() {
    State state = twoRocks().after(new LibraryUpdate(List.of(), List.of(image("moss", 1))));
    state =
        state
            .after(new LookFields(0).texture().set(Targets.of(state.selection()), 0))
            .after(editing(1, MaterialChange.map(Channel.BASE_COLOR, 0)));
    assertThat(ImageUsers.count(state.document())).containsExactly(2, 0);
    assertThat(ImageUsers.count(state.after(new SwapTexture(0, 1)).document()))
        .containsExactly(0, 2);
  }

  @Test
  void keepingTheTextureSizeTilesByTheScale() {
    State state =
        place(Scenes.empty().after(new AddShapes()), "ground", 0, 0, 0)
            .after(TransformFeature.SCALE.set(Targets.SELECTION, new Vector3d(4, 9, 2)));
    state = state.after(new KeepTextureSize(Targets.of(state.selection()), -1));
    assertThat(state.document().look(state.selection().active()).slot(0).uv())
        .isEqualTo(new UvTransform(0, 0, 0, 4, 2));
  }

  @Test
  void imagesNamedAsMapsBecomeOneMaterialThatAProjectKeepsUnused() {
    State state =
        Scenes.empty()
            .after(
                new LibraryUpdate(
                    List.of(),
                    List.of(
                        image("Metal_Plate_BaseColor", 0x102030),
                        image("metal_plate_nor_dx_2k", 0x8040ff),
                        image("metal_plate-Roughness", 0x404040),
                        image("metal_plate_metal", 0xc0c0c0),
                        image("wood_albedo", 1),
                        image("holiday", 2))));
    List<MapSet> sets = MapSet.among(state.document(), Ids.of(state.document().images()));
    assertThat(sets).extracting(MapSet::name).containsExactly("Metal_Plate");
    ProjectFile.write(
        state
            .after(Scenes.prepare(sets.getFirst().material(), state.document(), _ -> {}))
            .document(),
        folder.resolve("a.diorama"),
        Progress.NONE);
    var model = Scenes.read(folder.resolve("a.diorama")).model();
    Material material = model.material(0);
    assertThat(material.metallic()).isOne();
    assertThat(
            Images.decode(model.image(material.map(Channel.METALLIC_ROUGHNESS).image()).bytes())
                .rgba())
        .startsWith(0xff, 0x40, 0xc0);
    assertThat(Images.decode(model.image(material.map(Channel.NORMAL).image()).bytes()).rgba())
        .startsWith(0x80, 0xbf, 0xff);
  }

  private static Change editing(int material, MaterialChange change) {
    return Scenes.editing(draft -> change.applyTo(material, draft.model()));
  }

  @Test
  void colouringTheGroundLeavesTheOtherShapesAndAMaterialLeavesTheTiling() {
    State state =
        Scenes.send(
            Scenes.withShapes(),
            "{'do':'place','model':'ground','name':'lawn'}",
            "{'do':'place','model':'cube','name':'box'}",
            "{'do':'set','materials':'ground','field':'material.colour','value':'#00ff00'}",
            "{'do':'set','nodes':'box','field':'tiling','value':[2,3]}");
    assertThat(shown(state, "lawn").baseColor()).isEqualTo(new Rgba(0, 1, 0, 1));
    assertThat(shown(state, "box").baseColor().red()).isPositive();
    Document green =
        Scenes.send(state, "{'do':'set','nodes':'box','field':'material','value':'ground'}")
            .document();
    assertThat(green.look(node(green, "box")).slot(0).tiling()).isEqualTo(new Vector2d(2, 3));
  }
}
