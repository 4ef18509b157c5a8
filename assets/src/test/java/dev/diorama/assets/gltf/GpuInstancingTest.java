package dev.diorama.assets.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.diorama.assets.ExternalTool;
import dev.diorama.assets.GltfSame;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.Triangles;
import dev.diorama.assets.Validator;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.model.Kind;
import dev.diorama.assets.model.Model;
import dev.diorama.assets.model.Scene;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GpuInstancingTest {
  @TempDir Path folder;

  private Path export(Model model, String name) {
    Path file = folder.resolve(name);
    GltfWriter.writeGlb(model, file, Progress.NONE);
    return file;
  }

  private static List<String> names(Model model) {
    return IntStream.range(0, model.nodes().size()).mapToObj(model.nodes()::name).toList();
  }

  @Test
  void gltfpacksListsBecomeNodes() {
    Path source = Sketch.chain(folder, 20);
    Path packed = folder.resolve("packed.glb");
    ExternalTool.gltfpack().run("-cc", "-mi", "-i", source, "-o", packed);
    Model model = Sketch.read(packed);
    assertThat(model.nodes().children(model.roots().get(0)).size()).isEqualTo(20);
    assertThat(Extensions.present(model)).isEmpty();
    assertThat(model.table(Kind.ACCESSOR).ids()).as("the lists' own accessors go").hasSize(3);
    Triangles.of(model).assertSameAs(Triangles.of(Sketch.read(source)), 0.002);
  }

  @Test
  void eachInstanceKeepsItsOwnAttributesAndTheListsMorphAnimation() {
    Sketch sketch = new Sketch();
    String members =
        """
        'meshes':[{'primitives':[{%s,'targets':[{'POSITION':0}]}]}],
        'nodes':[{'name':'tree','mesh':0,'weights':[0.5],'extensions':{'EXT_mesh_gpu_instancing':
          {'attributes':{'TRANSLATION':%d,'_ID':%d}}}}],
        'animations':[{'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}}],'samplers':[{'input':%4$d,'output':%4$d}]}]
        """
            .formatted(
                sketch.sheet(1),
                sketch.floats(3, 1, 2, 3, 4, 5, 6),
                sketch.indices(7, 16_777_217),
                sketch.floats(1, 0, 1));
    Model model = Sketch.read(sketch.write(folder.resolve("trees.gltf"), members));
    assertThat(names(model)).containsExactly("tree", "tree_0", "tree_1");
    assertThat(model.nodes().translation(2, new Vector3d())).isEqualTo(new Vector3d(4, 5, 6));
    assertThat(model.nodes().rest(2))
        .hasToString("{\"weights\":[0.5],\"extras\":{\"_ID\":16777217}}");
    assertThat(model.field(Kind.ANIMATION, 0).get("channels").elements())
        .map(c -> c.get("target").get("node").natural())
        .containsExactly(1, 2);
  }

  @Test
  void listsThatComeToTooManyNodesAreRefusedBeforeAnyIsMade() {
    String node = "{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':0}}}}";
    Path file =
        new Sketch()
            .write(
                folder.resolve("many.gltf"),
                "'accessors':[{'componentType':5126,'type':'VEC3','count':20000000}],'meshes':[{}],'nodes':[%s,%s]"
                    .formatted(node, node));
    assertThatThrownBy(() -> Sketch.read(file))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("nodes, the limit");
  }

  @Test
  void anInstancedExportShowsTheSameAndKeepsMirroredAndShearedNodesPlain() {
    Path source = Sketch.courtyard(folder);
    Model model = Sketch.read(source);
    Model batched = GpuInstancing.batch(model);
    assertThat(names(batched))
        .containsExactly("Materials", "twin", "twin", "slot", "marker", "tile", "");
    assertThat(GpuInstancing.losses(model)).containsExactly("the names and groups of 4 instances");
    Path export = export(batched, "batched.glb");
    Validator.assertValid(export);
    Triangles.of(Sketch.read(export)).assertSameAs(Triangles.of(model), 1e-5);
    GltfSame.assertSamePlaces(source, export);
  }

  @Test
  void instancesStayBelowWhatIsAnimatedAndInTheirOwnScenes() {
    Sketch sketch = new Sketch();
    String members =
        """
        'meshes':[{'name':'list','primitives':[{%s}]}],'scenes':[{'nodes':[0,1,2,5]},{'nodes':[6,7]}],
        'nodes':[{'mesh':0},{'mesh':0},{'name':'lift','children':[3,4],'translation':[0,9,0]},{'mesh':0},{'mesh':0},
          {'name':'chest','mesh':0,'extras':{'gold':3}},{'mesh':0},{'mesh':0}],
        'animations':[{'channels':[{'sampler':0,'target':{'node':2,'path':'scale'}}],'samplers':[{'input':%d,'output':%d}]}]
        """
            .formatted(sketch.sheet(1), sketch.floats(1, 0), sketch.floats(3, 1, 1, 1));
    Model model = Sketch.read(sketch.write(folder.resolve("lift.gltf"), members));
    Model batched = GpuInstancing.batch(model);
    assertThat(names(batched)).containsExactly("lift", "chest", "list", "list", "list");
    assertThat(batched.scenes()).map(Scene::roots).containsExactly(Ids.of(0, 1, 2), Ids.of(4));
    assertThat(batched.nodes().children(0)).isEqualTo(Ids.of(3));
    assertThat(batched.table(Kind.ANIMATION).get(0).json().toString()).contains("\"node\":0");
    Path export = export(batched, "lift.glb");
    Validator.assertValid(export);
    Triangles.of(Sketch.read(export)).assertSameAs(Triangles.of(model), 0);
  }

  @Test
  void aHierarchyAHundredKilometresDeepBecomesANodeForEachRegion() {
    assertThat(GpuInstancing.batch(Sketch.read(Sketch.chain(folder, 101_000))).nodes().size())
        .isEqualTo(14);
  }
}
