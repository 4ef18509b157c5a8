package dev.diorama.assets.assimp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.BlenderFiles;
import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Triangles;
import dev.diorama.assets.Validator;
import dev.diorama.assets.animation.AnimationClip;
import dev.diorama.assets.gltf.GltfFile;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.material.Rgba;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Lens;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.ModelExtractor;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Blender exports arrives as Blender shows it. */
class BlenderExportsTest {
  private static Model read(String name) {
    GltfFile file = ModelReader.read(BlenderFiles.get(name), ReadAccess.STRICT, Progress.NONE);
    assertThat(file.warnings()).isEmpty();
    return file.model();
  }

  private static Triangles shown(String name) {
    return Triangles.parse(Blob.read(BlenderFiles.get(name + ".txt")).text());
  }

  private static int node(Model model, String name) {
    return IntStream.range(0, model.nodes().size())
        .filter(node -> model.nodes().name(node).equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static Material material(Model model, String name) {
    return model.material(
        model
            .table(Kind.MATERIAL)
            .ids()
            .filter(id -> model.table(Kind.MATERIAL).get(id).name().equals(name))
            .findFirst()
            .orElseThrow());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "props.fbx",
        "props-z-up.fbx",
        "props-x-up.fbx",
        "props-metres.fbx",
        "props-centimetres.fbx",
        "props-embedded.fbx",
        "props.obj"
      })
  void anyUnitAndAnyAxesArriveInMetresWithYUp(String name) {
    Triangles.of(read(name)).assertSameAs(shown("props"), 1e-4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"props.stl", "props-text.stl", "props.ply"})
  void aFormatWithNoHierarchyHasTheSameShape(String name) {
    Function<Triangles, List<String>> corners =
        triangles ->
            triangles.all().stream()
                .flatMap(each ->
                    IntStream.of(0, 5, 10)
                        .mapToObj(at ->
                            "%d %d %d"
                                .formatted(
                                    Math.round(each[at] * 99),
                                    Math.round(each[at + 1] * 99),
                                    Math.round(each[at + 2] * 99))))
                .sorted()
                .toList();
    assertThat(corners.apply(Triangles.of(read(name)))).isEqualTo(corners.apply(shown("props")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"props.fbx", "props-z-up.fbx", "props-metres.fbx", "props-centimetres.fbx"})
  void theHierarchyIsKeptAndTheConversionLeavesNoTurnOrScaleOnIt(String name) {
    Model model = read(name);
    int trunk = node(model, "trunk");
    assertThat(model.nodes().parent(node(model, "bough é"))).isEqualTo(trunk);
    assertThat(model.nodes().parent(trunk)).isEqualTo(-1);
    assertThat(model.nodes().local(trunk, new Matrix4x3d()))
        .isEqualTo(new Matrix4x3d().translate(1, 3, -2));
  }

  @Test
  void aCameraLooksWhereItDid() {
    Model model = read("props.fbx");
    assertThat(Posing.world(model.nodes(), node(model, "eye")).equals(new Matrix4x3d(), 1e-5))
        .isTrue();
    assertThat(((Lens.Perspective) model.camera(0)).fieldOfView())
        .isCloseTo((float) (2 * Math.atan(18.0 / 50 * 9 / 16)), within(1e-3f));
  }

  @ParameterizedTest
  @ValueSource(strings = {"props.fbx", "props-embedded.fbx", "props.obj", "props-pbr.obj"})
  void materialsKeepTheirFactorsAndMaps(String name) {
    Model model = read(name);
    Material brass = material(model, "brass");
    assertThat(
            new float[] {
              brass.baseColor().red(),
              brass.baseColor().green(),
              brass.baseColor().alpha(),
              brass.metallic(),
              brass.roughness(),
              brass.emission().red()
            })
        .containsExactly(new float[] {0.8f, 0.5f, 0.5f, 1, 0.3f, 0.25f}, within(1e-4f));
    assertThat(brass.alphaMode()).isEqualTo(Material.AlphaMode.BLEND);
    Material leaf = material(model, "leaf");
    Function<Material.Channel, Blob> image =
        channel -> model.image(leaf.map(channel).image()).bytes();
    assertThat(List.of(leaf.baseColor(), leaf.alphaMode(), leaf.metallic(), leaf.roughness()))
        .containsExactly(Rgba.WHITE, Material.AlphaMode.MASK, 1f, 1f);
    assertThat(image.apply(Material.Channel.BASE_COLOR))
        .isEqualTo(Blob.read(BlenderFiles.get("leaves.png")));
    assertThat(image.apply(Material.Channel.NORMAL))
        .isEqualTo(Blob.read(BlenderFiles.get("bumps.png")));
    assertThat(Images.decode(image.apply(Material.Channel.METALLIC_ROUGHNESS)).rgba())
        .startsWith(255, 51, 153, 255);
  }

  @ParameterizedTest
  @ValueSource(strings = {"figure.fbx", "figure-z-up.fbx"})
  void skinsShapeKeysAndClipsMoveAsTheyDid(String name) {
    Model model = read(name);
    Posing.at(model, 0).assertSameAs(shown("figure-0"), 1e-4);
    Posing.at(model, 0.75f).assertSameAs(shown("figure-18"), 1e-4);
    assertThat(AnimationClip.of(model.field(Kind.ANIMATION, 0), model::accessor).duration())
        .isEqualTo(1);
    assertThat(
            model
                .field(Kind.MESH, model.nodes().mesh(node(model, "body")))
                .get("extras")
                .object()
                .toString())
        .isEqualTo("{\"targetNames\":[\"smile\",\"frown\"]}");
  }

  @Test
  void allOfThemExportAsValidGltf(@TempDir Path folder) {
    Validator.assertValid(
        Stream.of(
                "props.fbx", "props-x-up.fbx", "props.obj", "props.stl", "props.ply", "figure.fbx")
            .map(name -> {
              Model model = read(name);
              BitSet nodes = new BitSet();
              nodes.set(0, model.nodes().size());
              GltfWriter.writeGlb(
                  ModelExtractor.of(model, nodes, Map.of(), Map.of()).model(),
                  folder.resolve(name + ".glb"),
                  Progress.NONE);
              return folder.resolve(name + ".glb");
            })
            .toArray(Path[]::new));
  }
}
