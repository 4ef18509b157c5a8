package dev.diorama.editor.export.godot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.Progress;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.Validator;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.gltf.Extensions;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.TextureRef;
import dev.diorama.assets.material.UvTransform;
import dev.diorama.assets.mesh.Accessor;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import dev.diorama.assets.web.Web;
import dev.diorama.editor.RandomEdits;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.ExportFormat;
import dev.diorama.editor.export.ExportOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the export writes. {@link GodotImportTest} sees what Godot makes of it. */
class GodotTest {
  @TempDir Path folder;
  private final Sketch sketch = new Sketch();
  private final List<String> warnings = new ArrayList<>();

  private Model prepare(String members) {
    return GodotFiles.prepare(
        Scenes.open(sketch.write(folder.resolve("in.gltf"), members)).document(), warnings);
  }

  private String textured(String material, String attributes) {
    return
"""
'images':[{'uri':'%s'}],'textures':[{'source':0}],'materials':[{'name':'wall',%s}],'nodes':[{'mesh':0}],
'meshes':[{'primitives':[{'material':0,'attributes':{%s}}]}]
"""
        .formatted(
            Sketch.dataUri("image/png", Images.encodePng(Sketch.QUARTERS)), material, attributes);
  }

  @ParameterizedTest
  @CsvSource({
    "front_wheel_0007, front_wheel_0007-",
    "a.col, a.col-",
    "a_COL.001, a_COL.001-",
    "a$noimp b, a noimp b",
    "a-rigidé, a-rigidé",
    "wheel, wheel",
    "protocol, protocol",
    "a-col-b, a-col-b"
  })
  void onlyNamesThatGodotWouldTakeAsImportHintsAreEscaped(String name, String escaped) {
    assertThat(prepare("'nodes':[{'name':'%s'}]".formatted(name)).nodes().name(0))
        .isEqualTo(escaped);
  }

  @Test
  void theChosenVariantIsExported() {
    Model model =
        Sketch.read(
            sketch.write(
                folder.resolve("in.gltf"),
"""
'extensions':{'KHR_materials_variants':{'variants':[{'name':'night'}]}},'materials':[{'name':'sunny'},{'name':'dark'}],
'meshes':[{'primitives':[{%s,'material':0,'extensions':{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[0]}]}}}]}],
'nodes':[{'mesh':0}]
"""
                    .formatted(sketch.sheet(1))));
    Model prepared = GodotConverter.prepare(model, "night", warnings::add, Progress.NONE);
    assertThat(
            prepared
                .table(Kind.MATERIAL)
                .ids()
                .mapToObj(id -> prepared.table(Kind.MATERIAL).get(id).name()))
        .containsExactly("dark");
    assertThat(Extensions.present(prepared)).isEmpty();
  }

  @Test
  void whatGodotCannotHoldIsNamedWithItsMaterial() {
    // Both triangles lie on the same part of the colour map, and on different parts of the other.
    Model model =
        prepare(
            textured(
"""
'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},'occlusionTexture':{'index':0,'texCoord':1},
'extensions':{'KHR_materials_clearcoat':{'clearcoatFactor':1},'KHR_materials_sheen':{},'KHR_materials_iridescence':{}}
""",
                "'POSITION':%d,'TEXCOORD_0':%d,'TEXCOORD_1':%d"
                    .formatted(
                        sketch.floats(3, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1),
                        sketch.floats(2, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1),
                        sketch.floats(2, 0, 0, 0.4, 0, 0, 0.4, 0.6, 0.6, 1, 0.6, 0.6, 1))));
    assertThat(model.material(0).maps()).containsOnlyKeys(Material.Channel.BASE_COLOR);
    assertThat(warnings).hasSize(3).allMatch(warning -> warning.endsWith(": wall."));
    assertThat(String.join(" ", warnings))
        .contains("clearcoat", "KHR_materials_iridescence", "cannot be baked");
  }

  @Test
  void aTiledMapKeepsItsImageAndItsUvs() {
    int uvs = sketch.floats(2, 0, 0, 1, 0, 0, 1);
    Model model =
        prepare(
            textured(
                "'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':{'scale':[40,30]}}}}",
                "'POSITION':%d,'TEXCOORD_0':%d"
                    .formatted(sketch.floats(3, 0, 0, 0, 1, 0, 0, 0, 1, 0), uvs)));
    TextureRef map = model.material(0).map(Material.Channel.BASE_COLOR);
    assertThat(map.transform()).isEqualTo(new UvTransform(0, 0, 0, 40, 30));
    assertThat(model.image(map.image()).bytes()).isEqualTo(Images.encodePng(Sketch.QUARTERS));
    assertThat(model.mesh(0).getFirst().shape().decode().uv0()).containsExactly(0, 0, 1, 0, 0, 1);
  }

  @Test
  void aClipThatLosesItsOnlyChannelAndAMeshThatDrawsNothingLeaveAValidFile() {
    int uvs = sketch.floats(2, 0, 0, 1, 1);
    Model model =
        prepare(
"""
'materials':[{}],'meshes':[{'primitives':[{'attributes':{'TEXCOORD_0':%d},'material':0}]}],'nodes':[{'mesh':0}],
'animations':[{'samplers':[{'input':%d,'output':%1$d}],'channels':[{'sampler':0,'target':{'path':'pointer',
'extensions':{'KHR_animation_pointer':{'pointer':'/materials/0/normalTexture/extensions/KHR_texture_transform/scale'}}}}]}]
"""
                .formatted(uvs, sketch.floats(1, 0, 1)));
    assertThat(model.size(Kind.MESH)).isZero();
    GltfWriter.writeGlb(model, folder.resolve("out.glb"), Progress.NONE);
    Validator.assertValid(folder.resolve("out.glb"));
  }

  @Test
  void anAnimationOfASkinnedMeshsMaterialIsNamedAsLost() {
    prepare(
"""
'materials':[{}],'skins':[{'joints':[1]}],'nodes':[{'mesh':0,'skin':0},{}],
'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':%d,'JOINTS_0':%d,'WEIGHTS_0':%d}}]}],
'animations':[{'name':'blush','samplers':[{'input':%d,'output':%d}],'channels':[{'sampler':0,'target':{'path':'pointer',
'extensions':{'KHR_animation_pointer':{'pointer':'/materials/0/emissiveFactor'}}}}]}]
"""
            .formatted(
                sketch.floats(3, 0, 0, 0, 1, 0, 0, 0, 1, 0),
                sketch.joints(new int[12]),
                sketch.floats(4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0),
                sketch.floats(1, 0),
                sketch.floats(3, 1, 0, 0)));
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("skinned figure's materials")
        .endsWith(": blush.");
  }

  /** Exports a scene, and reads back the models that it leaves to Godot's importer. */
  private List<Model> importedParts(String members) throws IOException {
    Document document = Scenes.open(sketch.write(folder.resolve("in.gltf"), members)).document();
    GodotSceneExport.prepare(
            new Export(document, Ids.EMPTY, ExportFormat.TSCN, ExportOptions.GODOT),
            Web.NO_CACHE,
            Progress.NONE)
        .write(folder.resolve("level.tscn"), Progress.NONE);
    try (Stream<Path> files = Files.walk(folder.resolve("level_data"))) {
      return files.filter(file -> file.toString().endsWith(".glb")).map(Sketch::read).toList();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"/materials/0/emissiveFactor", "/extensions/KHR_lights_punctual/lights/0/color"})
  void aSceneKeepsAClipThatMovesNoNode(String pointer) throws IOException {
    List<Model> parts =
        importedParts(
"""
'materials':[{}],'meshes':[{'primitives':[{%s,'material':0}]}],'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional'}]}},
'nodes':[{'mesh':0},{'extensions':{'KHR_lights_punctual':{'light':0}}}],
'animations':[{'samplers':[{'input':%d,'output':%d}],'channels':[{'sampler':0,'target':{'path':'pointer',
'extensions':{'KHR_animation_pointer':{'pointer':'%s'}}}}]}]
"""
                .formatted(
                    sketch.sheet(1), sketch.floats(1, 0), sketch.floats(3, 1, 0, 0), pointer));
    assertThat(parts).map(part -> part.size(Kind.ANIMATION)).containsExactly(1);
    assertThat(folder.resolve("level.tscn"))
        .content()
        .as("the light replaces the sun")
        .doesNotContain("\"Sun\"");
  }

  @Test
  void nodesThatDifferOnlyInTheirClipsDoNotShareAModelInAScene() throws IOException {
    List<Model> parts =
        importedParts(
"""
'meshes':[{'primitives':[{%s}]}],'nodes':[{'children':[1]},{'name':'door','mesh':0},{'children':[3]},{'name':'door','mesh':0}],
'animations':[{'samplers':[{'input':%d,'output':%d},{'input':%2$d,'output':%d}],
'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}},{'sampler':1,'target':{'node':3,'path':'translation'}}]}]
"""
                .formatted(
                    sketch.sheet(1),
                    sketch.floats(1, 0),
                    sketch.floats(3, 1, 0, 0),
                    sketch.floats(3, 0, 1, 0)));
    assertThat(parts).hasSize(2);
  }

  @Test
  void aVertexKeepsItsEightHeaviestJoints() {
    String sets =
        IntStream.range(0, 3)
            .mapToObj(set ->
                "'JOINTS_%1$d':%2$d,'WEIGHTS_%1$d':%3$d"
                    .formatted(
                        set,
                        sketch.joints(4 * set, 4 * set + 1, 4 * set + 2, 4 * set + 3),
                        sketch.floats(
                            4,
                            DoubleStream.generate(() -> List.of(0.01, 0.08, 0.16).get(set))
                                .limit(4)
                                .toArray())))
            .collect(Collectors.joining(","));
    Model model =
        prepare(
            "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':%d,%s}}]}],'nodes':[{'mesh':0}]"
                .formatted(sketch.floats(3, 0, 0, 0), sets));
    Map<String, Accessor> attributes = model.mesh(0).getFirst().shape().attributes();
    assertThat(attributes.get("JOINTS_0").ints()).containsExactly(8, 9, 10, 11);
    assertThat(attributes.get("WEIGHTS_1").floats()[0]).isCloseTo(1 / 12f, within(1e-6f));
    assertThat(attributes).doesNotContainKey("JOINTS_2");
    assertThat(warnings).singleElement().asString().contains("eight joints");
  }

  @Test
  void solidsUnderAnAnimatedNodeAreJoinedUnderIt() {
    int count = BodyGrouping.BUDGET + 1;
    Model model =
        prepare(
"""
'meshes':[{'primitives':[{%s}]}],'nodes':[{'name':'ship','children':%s,%s}%s],
'animations':[{'samplers':[{'input':%d,'output':%d}],'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]
"""
                .formatted(
                    GodotFiles.pyramid(sketch),
                    IntStream.rangeClosed(1, count).boxed().toList(),
                    GodotFiles.solid("mesh"),
                    ",{'mesh':0}".repeat(count),
                    sketch.floats(1, 0),
                    sketch.floats(3, 1, 0, 0)));
    Nodes nodes = model.nodes();
    assertThat(model.roots().size()).isOne();
    assertThat(
            nodes.children(0).stream()
                .filter(node -> nodes.name(node).startsWith("joined_body"))
                .map(body -> nodes.children(body).size())
                .sum())
        .isEqualTo(count);
  }

  @Test
  void manyBoxesAroundOneLargeMeshAreAsLargeAsItIs() {
    String groups =
        IntStream.range(0, 200)
            .mapToObj(i ->
                "{'children':[%d],%s},{'mesh':0,'scale':[%d,1,1]}"
                    .formatted(2 * i + 1, GodotFiles.solid("box"), i + 1))
            .collect(Collectors.joining(","));
    Model model =
        prepare(
            "'meshes':[{'primitives':[{%s}]}],'nodes':[%s]".formatted(sketch.sheet(100), groups));
    Path glb = folder.resolve("out.glb");
    GltfWriter.writeGlb(model, glb, Progress.NONE);
    assertThat(
            TestModels.json(glb)
                .extension("OMI_physics_shape")
                .get("shapes")
                .elements()
                .getLast()
                .get("box")
                .get("size")
                .precise(new double[3]))
        .containsExactly(new double[] {200, 1, 0.2}, within(1e-4));
  }

  @Test
  void afterAnyEditsTheFileIsValidAndAlwaysTheSame() throws IOException {
    List<Path> files = new ArrayList<>();
    for (int seed = 0; seed < 15; seed++) {
      Document document = new RandomEdits(seed, folder).after(40);
      files.add(write(document, folder.resolve(seed + ".glb")));
      assertThat(write(document, folder.resolve("again.glb")))
          .hasSameBinaryContentAs(files.getLast());
    }
    Validator.assertValid(files.toArray(Path[]::new));
  }

  private Path write(Document document, Path file) {
    GltfWriter.writeGlb(GodotFiles.prepare(document, warnings), file, Progress.NONE);
    return file;
  }
}
