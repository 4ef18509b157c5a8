package dev.diorama.assets.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.Progress;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Nodes;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeSlicesTest {
  private static final int COUNT = 5 * NodeSlices.SLICE_BYTES / 50;

  @TempDir Path folder;

  /** A chain of nodes, and a long list of objects after it that would pass for more. */
  private Path write(String separator, IntFunction<String> more) {
    String nodes =
        IntStream.range(0, COUNT)
            .mapToObj(node ->
                "{'name':'n%d','translation':[%d,0,0.5]%s%s}"
                    .formatted(
                        node,
                        node,
                        node + 1 < COUNT ? ",'children':[" + (node + 1) + "]" : "",
                        more.apply(node)))
            .collect(Collectors.joining(separator));
    return new Sketch()
        .write(
            folder.resolve("long.gltf"),
            "'nodes':[%s],'materials':%s"
                .formatted(
                    nodes,
                    Sketch.each(
                        COUNT / 2, id -> "{'name':'a material with the number " + id + "'}")));
  }

  private static void assertWhole(Model model) {
    Nodes nodes = model.nodes();
    assertThat(nodes.size()).isEqualTo(COUNT);
    assertThat(model.size(Kind.MATERIAL)).isEqualTo(COUNT / 2);
    assertThat(
            IntStream.range(0, COUNT)
                .filter(node ->
                    !nodes.name(node).equals("n" + node)
                        || nodes.parent(node) != node - 1
                        || nodes.translations().get(node, 0) != node))
        .isEmpty();
  }

  @Test
  void aLongListOfNodesIsReadWholeAndWrittenInItsOrder() {
    Path copy = folder.resolve("copy.glb");
    GltfWriter.writeGlb(Sketch.read(write(" ,\n ", _ -> "")), copy, Progress.NONE);
    assertWhole(Sketch.read(copy));
  }

  @Test
  void whatOnlyLooksLikeTheEndOfANodeIsNotTakenForOne() {
    Model model =
        Sketch.read(
            write(",", node -> node < COUNT / 2 ? "" : ",'extras':{'text':'},{','list':[{},{}]}"));
    assertWhole(model);
    assertThat(model.nodes().rest(COUNT - 1).object("extras").text("text")).isEqualTo("},{");
  }

  @Test
  void aFaultFarIntoTheListIsNamedByItsNode() {
    int late = COUNT - 1000;
    assertThatThrownBy(() -> Sketch.read(write(",", node -> node == late ? ",'scale':'big'" : "")))
        .hasMessageContaining("nodes[%d].scale".formatted(late));
    assertThat(
            GltfReader.read(
                    write(",", node -> node == late ? ",'scale':[1,NaN,1]" : ""),
                    ReadAccess.STRICT,
                    Progress.NONE)
                .warnings())
        .singleElement()
        .asString()
        .contains("nodes[%d].scale".formatted(late));
  }
}
