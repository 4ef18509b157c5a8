package dev.diorama.assets.interchange;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Sketch;
import dev.diorama.assets.Triangles;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.usd.UsdzWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** OBJ and USDZ hold the triangles that are drawn, where they are drawn. */
class DrawnMeshesTest {
  @TempDir Path folder;
  private final Sketch sketch = new Sketch();
  private final int corners = sketch.floats(3, 0, 0, 0, 1, 0, 0, 0, 1, 0);

  /** The last corner follows both joints by halves, and the first joint is bound at a hundredth. */
  private final String skinned =
      """
      'skins':[{'joints':[1,2],'inverseBindMatrices':%d}],
      'meshes':[{'weights':[0.5],'primitives':[{'attributes':{'POSITION':%d,'NORMAL':%d,'JOINTS_0':%d,'WEIGHTS_0':%d},
        'targets':[{'POSITION':%d}]}]}]
      """
          .formatted(
              sketch.floats(
                  16, 100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 1, 100, 0, 0, 0, 0, 100, 0,
                  0, 0, 0, 100, 0, 0, 0, 0, 1),
              corners,
              sketch.floats(3, 0, 0, 1, 0, 0, 1, 0, 0, 1),
              sketch.joints(0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0),
              sketch.floats(4, 1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0),
              sketch.floats(3, 0, 0, 0, 0, 0, 0, 0, 2, 0));

  private Model model(String members) {
    return Sketch.read(sketch.write(folder.resolve("in.gltf"), members));
  }

  private void assertBothShow(Model model, double[]... triangles) throws IOException {
    List<double[]> expected =
        Stream.of(triangles)
            .map(xyz ->
                IntStream.range(0, 15)
                    .mapToDouble(i -> i % 5 < 3 ? xyz[i / 5 * 3 + i % 5] : 0)
                    .toArray())
            .toList();
    FormatReaders.triangles(model, folder)
        .forEach(found -> found.assertSameAs(new Triangles(expected), 1e-5));
  }

  @ParameterizedTest
  @CsvSource({"0,1", "9876543.21,1", "9876543.21,0"})
  void aSkinAndMorphWeightsAreAppliedAndTheSkinnedNodesOwnTransformIsNot(double x, int ownScale)
      throws IOException {
    Model model =
        model(
            skinned
                + """
                ,'nodes':[{'scale':[0.01,0.01,0.01],'translation':[%s,0,0],'children':[1,2]},
                  {},{'translation':[0,0,400],'rotation':[0,1,0,0]},
                  {'mesh':0,'skin':0,'translation':[7,7,7],'scale':[%d,1,1]},{'mesh':0,'skin':0,'weights':[0]}]
                """
                    .formatted(x, ownScale));
    assertBothShow(
        model,
        new double[] {x, 0, 0, x - 1, 0, 4, x, 2, 2},
        new double[] {x, 0, 0, x - 1, 0, 4, x, 1, 2});
    assertThat(Files.readString(folder.resolve("out.obj"))).contains("vn 0 0 1\nvn 0 0 -1\n");
  }

  @Test
  void aMirroredSkeletonKeepsItsFacesOutward() throws IOException {
    Model model =
        model(
            skinned
                + ",'nodes':[{'scale':[-0.01,0.01,0.01],'children':[1,2]},{},{},{'mesh':0,'skin':0}]");
    assertBothShow(model, new double[] {0, 0, 0, 0, 2, 0, -1, 0, 0});
  }

  @Test
  void aJointThatIsScaledToNothingHidesOnlyItsOwnVertices() throws IOException {
    Model model =
        model(
            skinned
                + ",'nodes':[{'scale':[0.01,0.01,0.01],'children':[1,2]},{'scale':[0,0,0]},{},{'mesh':0,'skin':0}]");
    assertBothShow(model, new double[] {0, 0, 0, 1, 0, 0, 0, 1, 0});
  }

  @Test
  void aMorphedMeshWithoutASkinGoesWithItsNodeAndCopiesInOnePoseShareAPrototype()
      throws IOException {
    Model model =
        model(
            skinned
                + ",'nodes':[{'mesh':0,'translation':[0,0,3]},{'mesh':0},{'mesh':0,'weights':[1]}]");
    assertBothShow(
        model,
        new double[] {0, 0, 3, 1, 0, 3, 0, 2, 3},
        new double[] {0, 0, 0, 1, 0, 0, 0, 2, 0},
        new double[] {0, 0, 0, 1, 0, 0, 0, 3, 0});
    try (ZipFile usdz = new ZipFile(folder.resolve("out.usdz").toFile())) {
      assertThat(usdz.stream().filter(entry -> entry.getName().startsWith("meshes/"))).hasSize(2);
    }
  }

  @Test
  void hiddenNodesAndAllUnderThemAreLeftOutAndCounted() throws IOException {
    Model model =
        model(
            """
            'extensionsUsed':['KHR_node_visibility'],'meshes':[{'primitives':[{'attributes':{'POSITION':%d}}]}],
            'nodes':[{'mesh':0,'children':[1],'translation':[5,0,0],'extensions':{'KHR_node_visibility':{'visible':false}}},
              {'mesh':0,'extensions':{'KHR_node_visibility':{'visible':true}}},
              {'mesh':0,'extensions':{'KHR_node_visibility':{}}}]
            """
                .formatted(corners));
    assertBothShow(model, new double[] {0, 0, 0, 1, 0, 0, 0, 1, 0});
    assertThat(UsdzWriter.losses(model)).containsExactly("2 hidden nodes");
  }

  @Test
  void thingsNearAndFarKeepTheirMicrometresUnderTurnedParentsAndMatrices() throws IOException {
    Model model =
        model(
            """
            'meshes':[{'primitives':[{'attributes':{'POSITION':%d}}]}],
            'nodes':[{'mesh':0,'scale':[0.001,0.001,0.001]},
              {'rotation':[0.1,0.7,0.1,0.7],'children':[2]},{'mesh':0,'translation':[-9123456.789,16.05,4000000.001]},
              {'matrix':[0.6,0,0.8,0, 0,1,0,0, -0.8,0,0.6,0, 1842022.37,-20.000004,-5173301.81,1],'children':[4]},
              {'mesh':0,'scale':[0.1,1,0.1],'translation':[0.15,0,0]}]
            """
                .formatted(corners));
    FormatReaders.triangles(model, folder)
        .forEach(found -> found.assertSameAs(Triangles.of(model), 1e-6));
  }

  @Test
  void primitivesThatShareTheirVerticesEachGetOnlyTheirOwn() throws IOException {
    Model model =
        model(
            "'meshes':[{'primitives':[{'attributes':{'POSITION':%d},'indices':%d},{'attributes':{'POSITION':%1$d},'indices':%d}]}],'nodes':[{'mesh':0}]"
                .formatted(
                    sketch.floats(3, IntStream.range(0, 30).mapToDouble(i -> i * i).toArray()),
                    sketch.indices(9, 2, 4),
                    sketch.indices(0, 1, 2)));
    FormatReaders.triangles(model, folder)
        .forEach(found -> found.assertSameAs(Triangles.of(model), 0));
    assertThat(Files.readAllLines(folder.resolve("out.obj")))
        .filteredOn(line -> line.startsWith("v "))
        .hasSize(6);
  }
}
