package dev.diorama.assets.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.ByteSizes;
import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.GltfSame;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.TestData;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.Triangles;
import dev.diorama.assets.Validator;
import dev.diorama.assets.gltf.GltfWriter;
import dev.diorama.assets.gltf.GpuInstancing;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AccessorCompressorTest {
  @TempDir Path folder;

  private Model sketched(Sketch sketch, String members) {
    return Sketch.read(sketch.write(folder.resolve("in.gltf"), members));
  }

  private Model throughFile(Model model) {
    return Web.validated(Web.optimize(model, WebOptimizer.WEB).model(), folder);
  }

  private static List<String> names(Model model) {
    return IntStream.range(0, model.nodes().size()).mapToObj(model.nodes()::name).toList();
  }

  @Test
  void turnedMirroredShearedAndTiledMeshesShowTheSameTrianglesAlsoToAnotherDecoder() {
    Model source = Sketch.read(Sketch.courtyard(folder));
    Triangles.of(throughFile(source)).assertSameAs(Triangles.of(source), 0.0005);

    Path gltf = folder.resolve("optimized.gltf");
    GltfWriter.writeGltf(Web.optimize(source, WebOptimizer.WEB).model(), gltf, Progress.NONE);
    Path theirs = folder.resolve("theirs.glb");
    ExternalTool.gltfpack().run("-noq", "-i", gltf, "-o", theirs);
    assertThat(WebCosts.of(Sketch.read(theirs)).triangles())
        .isEqualTo(WebCosts.of(source).triangles());
  }

  @Test
  void skinsMorphsAndAnimationsStayAndWhatIsUnusedGoes() {
    Model source = Sketch.read(TestModels.everything(folder.resolve("all.gltf"), false));
    Model model = throughFile(source);
    Triangles.of(model).assertSameAs(Triangles.of(source), 0.0005);
    assertThat(names(model)).isEqualTo(names(source));
    assertThat(model.size(Kind.MATERIAL)).isEqualTo(2);
    assertThat(model.size(Kind.VARIANT)).isOne();
    assertThat(model.mesh(0).getFirst().shape().attributes()).containsKeys("JOINTS_0", "WEIGHTS_0");
    JsonCursor face = model.primitives(1).getFirst();
    assertThat(
            model
                .accessor(face.get("targets").elements().getFirst().get("POSITION").natural())
                .floats())
        .containsExactly(0, 0, 1, 0, 0, 1, 0, 0, 1);
    assertThat(model.field(Kind.ANIMATION, 0).get("samplers").elements())
        .map(sampler -> model.accessor(sampler.get("output").natural()).floats())
        .containsExactly(new float[] {0, 0, 0, 0, 2, 0}, new float[] {0, 1});
  }

  @Test
  void verticesThatOnlyAMorphTellsApartAreNotWelded() {
    Sketch sketch = new Sketch();
    Model source =
        sketched(
            sketch,
            "'meshes':[{'primitives':[{'attributes':{'POSITION':%d},'targets':[{'POSITION':%d}]}]}],'nodes':[{'mesh':0}]"
                .formatted(
                    sketch.floats(3, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, -1, 0, 0),
                    sketch.floats(3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0)));
    assertThat(throughFile(source).mesh(0).getFirst().shape().vertexCount()).isEqualTo(5);
  }

  @Test
  void aFileWithAnUnknownExtensionKeepsEveryIndexAndNumber() {
    Sketch sketch = new Sketch();
    String members =
        """
        'extensionsUsed':['VENDOR_outline'],'materials':[{'name':'unused'}],
        'meshes':[{'primitives':[{%s,'extensions':{'VENDOR_outline':{'edges':%d}}}]}],
        'nodes':[{'mesh':0}],'scenes':[{'nodes':[0]}]
        """
            .formatted(sketch.sheet(30), sketch.indices(0, 1, 1, 2));
    Model source = sketched(sketch, members);
    OptimizedModel optimized = Web.optimize(source, WebOptimizer.WEB);
    assertThat(optimized.warnings()).singleElement().asString().contains("VENDOR_outline");
    assertThat(WebCosts.of(optimized.model()).download())
        .isLessThan(WebCosts.of(source).download() * 3 / 4);
    Web.validated(optimized.model(), folder);
    GltfSame.assertSame(folder.resolve("in.gltf"), folder.resolve("optimized.glb.unpacked.glb"));
  }

  @Test
  void aSmallMeshThatIsScaledUpToALandscapeKeepsItsMillimetres() {
    Sketch sketch = new Sketch();
    Model source =
        sketched(
            sketch,
            "'meshes':[{'primitives':[{%s}]}],'nodes':[{'mesh':0,'scale':[900,900,900]}]"
                .formatted(sketch.sheet(7)));
    Triangles.of(throughFile(source)).assertSameAs(Triangles.of(source), 0.0003);
  }

  @Test
  void listsAreCutIntoCellsThatDoNotOverlap() {
    Sketch sketch = new Sketch();
    Model source =
        sketched(
            sketch,
            "'meshes':[{'primitives':[{%s}]}],'nodes':%s"
                .formatted(
                    sketch.sheet(16),
                    Sketch.each(
                        1024,
                        i ->
                            "{'mesh':0,'translation':[%d,0,%d]}"
                                .formatted(i * 7 % 32, i / 32 - 16))));
    Model model = new GpuInstancing(source, Web.all(source)).byCell();
    List<Bounds> cells =
        IntStream.range(0, model.nodes().size())
            .map(node -> GpuInstancing.attributes(model.nodes(), node).get("TRANSLATION").natural())
            .mapToObj(id -> Bounds.of(model.accessor(id).floats()))
            .toList();
    assertThat(cells)
        .hasSize(16)
        .allSatisfy(cell -> {
          assertThat(cell.size().length()).isCloseTo(7 * 1.414, within(0.1));
          assertThat(cells).filteredOn(cell::intersects).hasSize(1);
        });
    assertThat(WebCosts.of(model).triangles()).isEqualTo(1024 * 512);
  }

  @Test
  void onlyPlainListableTriangleMeshesAreListed() {
    Sketch sketch = new Sketch();
    String members =
        """
        'meshes':[{'name':'list','primitives':[{%1$s}]},{'primitives':[{%1$s,'mode':1}]},
          {'primitives':[{%1$s,'targets':[{'POSITION':0}]}]}],
        'nodes':[{'name':'a','mesh':0},{'name':'b','mesh':0},{'name':'unlisted','mesh':0},
          {'name':'door','mesh':0,'extras':{'key':1}},
          {'name':'wire','mesh':1},{'name':'wire','mesh':1},{'name':'face','mesh':2},{'name':'face','mesh':2},
          {'name':'wall','extras':{'diorama':{'collision':'box'}},'children':[9,10,11]},
          {'name':'brick','mesh':0},{'name':'brick','mesh':0},
          {'name':'ivy','extras':{'diorama':{'collision':'none'}},'children':[12,13]},{'mesh':0},{'mesh':0}]
        """
            .formatted(sketch.sheet(1));
    Model source = sketched(sketch, members);
    BitSet instanceable = Web.all(source);
    instanceable.clear(2);
    OptimizedModel optimized =
        WebOptimizer.WEB.apply(source, instanceable, _ -> false, Web.NO_CACHE, Progress.NONE);
    assertThat(String.join(" ", names(optimized.model())))
        .isEqualTo("unlisted door wire wire face face wall brick brick ivy list list");
    assertThat(optimized.warnings())
        .containsExactly("The file will not hold the names and groups of 4 instances.");
  }

  @Test
  void aModelWithNothingInItStaysValid() {
    assertThat(throughFile(Model.EMPTY).nodes().size()).isZero();
  }

  @Test
  void theCostsAreThoseOfTheFileWhetherOptimizedOrNot() throws IOException {
    Model source = Sketch.read(Sketch.chain(folder, 1500));
    Model optimized = Web.optimize(source, WebOptimizer.WEB).model();
    for (Model model : List.of(source, optimized)) {
      assertThat(WebCosts.of(model).download())
          .isEqualTo(Files.size(Web.write(model, folder.resolve("out.glb"))));
    }
    assertThat(WebCosts.of(source).line()).endsWith("1,500 draw calls, 3,000 triangles");
    assertThat(WebCosts.of(optimized).line())
        .endsWith("96 kB of GPU memory, 1 draw call, 3,000 triangles");
    assertThat(Stream.of(40L, 999_700L, 16_777_216_000L).map(ByteSizes::bytes))
        .containsExactly("40 B", "1.0 MB", "17 GB");
  }

  @Test
  void theCityIsWithinAQuarterOfWhatGltfpackMakes() throws IOException {
    Path city = folder.resolve("city.glb");
    ExternalTool.onPath(TestData.path("../tools/make-scene").toString())
        .run(city, "--nodes", 10_000, "--kit", TestData.path("city-kit"));
    Path theirs = folder.resolve("theirs.glb");
    ExternalTool.gltfpack().run("-cc", "-mi", "-i", city, "-o", theirs);
    WebCosts costs = WebCosts.of(Web.optimize(Sketch.read(city), WebOptimizer.WEB).model());
    assertThat(costs.download()).isLessThan(Files.size(theirs) * 5 / 4);
    assertThat(costs.drawCalls()).isBetween(50L, 150L);
  }

  @Test
  @Tag("slow")
  void everyValidConformanceModelStaysValid() throws IOException {
    List<Path> sources;
    try (Stream<Path> files = Files.walk(TestData.path("gltf-conformance"))) {
      sources = files.filter(file -> file.toString().endsWith(".gltf")).sorted().toList();
    }
    String faulty = Validator.errors(sources.toArray(Path[]::new)).toString();
    List<Path> results = new ArrayList<>();
    for (Path source : sources) {
      String name = source.getFileName().toString();
      // Those for compatibility are refused, or not valid, on purpose.
      if (!faulty.contains(name) && !name.startsWith("Compatibility")) {
        Model optimized = Web.optimize(Sketch.read(source), WebOptimizer.WEB).model();
        results.addAll(Web.packedAndUnpacked(optimized, folder.resolve(name + ".glb")));
      }
    }
    assertThat(results).hasSizeGreaterThan(2 * 150);
    Validator.assertValid(results.toArray(Path[]::new));
  }
}
