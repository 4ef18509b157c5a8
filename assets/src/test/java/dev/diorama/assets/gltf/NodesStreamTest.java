package dev.diorama.assets.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.model.Model;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodesStreamTest {
  @TempDir Path folder;

  private GltfFile read(String members) {
    return GltfReader.read(
        TestModels.gltf(folder.resolve("in.gltf"), members), ReadAccess.STRICT, Progress.NONE);
  }

  private List<String> rewritten(Model model) {
    GltfWriter.writeGlb(model, folder.resolve("out.glb"), Progress.NONE);
    return TestModels.json(folder.resolve("out.glb")).get("nodes").elements().stream()
        .map(node -> node.object().toString())
        .toList();
  }

  @Test
  void matricesBecomeRotationAndScaleWhereTheyCan() {
    Model model =
        read("""
        "nodes": [{"matrix": [-2,0,0,0, 0,3,0,0, 0,0,4,0, 5,6,7,1]},
                  {"matrix": [1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]}]
        """)
            .model();
    assertThat(rewritten(model))
        .containsExactly(
            "{\"translation\":[5,6,7],\"scale\":[-2,3,4]}",
            "{\"matrix\":[1,0,0,0,1,1,0,0,0,0,1,0,0,0,0,1]}");
  }

  @Test
  void aSurveyedPositionKeepsItsDigits() {
    Model model = read("\"nodes\": [{\"translation\": [4500000.123, 0.5, 0.0]}]").model();
    assertThat(rewritten(model)).containsExactly("{\"translation\":[4500000.123,0.5,0]}");
  }

  @Test
  void aTransformThatIsNotFiniteIsLeftOutWithAWarning() {
    GltfFile file =
        read("\"nodes\": [{\"scale\": [NaN, 1, 1], \"translation\": [null, 1e999, 0]}]");
    assertThat(file.warnings()).singleElement().asString().contains("in.gltf", "nodes[0].scale");
    assertThat(rewritten(file.model())).containsExactly("{}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "nodes": [{}, {"mesh": 4}]                        | nodes[1].mesh is 4
          "nodes": [{"mesh": -1}]                           | nodes[0].mesh is -1
          "nodes": [{"children": [1, "a"]}, {}]             | nodes[0].children[1] is "a"
          "nodes": [{"children": [9]}]                      | nodes[0].children[0] is 9
          "nodes": [{"children": [2000000000]}]             | nodes[0].children[0] is 2000000000
          "nodes": [{"children": [2]}, {"children": [2]}, {}] | nodes[1].children[0] is 2
          "nodes": [{}, {"children": [2]}, {"children": [1]}] | nodes[1] is its own ancestor
          "nodes": [{"scale": [1, 2]}]                      | nodes[0].scale is [1.0,2.0]
          "nodes": [{"name": {"a": 1}}]                     | nodes[0].name is {"a":1}
          "nodes": [{"skin": 0}]                            | nodes[0].skin is 0
          "nodes": [{}], "scenes": [{"nodes": [0, 3]}]      | scenes[0].nodes[1] is 3
          """)
  void aRefusalNamesTheFileThePlaceAndTheValue(String members, String expected) {
    assertThatThrownBy(() -> read(members))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("in.gltf", expected);
  }
}
