package dev.diorama.editor.export.godot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.column.Ids;
import dev.diorama.assets.web.Web;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.State;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.ExportFormat;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.feature.gameplay.Kit;
import dev.diorama.editor.feature.scatter.ScatterLayout;
import dev.diorama.editor.feature.scatter.Scattering;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where a scene's MultiMeshes and joined bodies lie, and what they are called. */
class MultiMeshGroupingTest {
  private static final Pattern SHARED_NODE =
      Pattern.compile("name=\"(.*)_-?\\d+_-?\\d+\" type=\"(MultiMeshI|StaticB).*parent=\"(.*?)\"");

  @TempDir Path folder;

  /** A scatter of nine solid cubes, and groups of two kinds of shape, all with made-up names. */
  private static State level(int groups, int copies) {
    State library = Scenes.withShapes();
    int cube = Kit.model(library, "cube").root();
    int sphere = Kit.model(library, "sphere").root();
    Scattering grid = Scattering.of(new ScatterLayout.Grid(3, 3, 1, 1), cube);
    State scattered =
        Scenes.send(
            library.after(Scenes.scatter("scatter", new Vector3d(), grid)),
            "{'do':'set','nodes':['scatter_0001'],'field':'collision','value':'box'}");
    return scattered.after(
        Scenes.editing(draft -> {
          for (int i = 0; i < groups; i++) {
            int group = draft.addNode("", "group", new Vector3d());
            for (int copy = 0; copy < 2 * copies; copy++) {
              draft.attach(draft.placer().place(copy < copies ? cube : sphere), group);
            }
          }
        }));
  }

  /** The paths of the MultiMeshes and joined bodies, without their cells. */
  private List<String> export(State level) {
    Path scene = folder.resolve("level.tscn");
    GodotSceneExport.prepare(
            new Export(level.document(), Ids.EMPTY, ExportFormat.TSCN, ExportOptions.GODOT),
            Web.NO_CACHE,
            Progress.NONE)
        .write(scene, Progress.NONE);
    return SHARED_NODE
        .matcher(Blob.read(scene).text())
        .results()
        .map(node -> node.group(3) + "/" + node.group(1))
        .toList();
  }

  @Test
  void theyLieUnderTheirGroupAndAreNamedAfterTheirModel() {
    assertThat(export(level(1, 8)))
        .containsExactlyInAnyOrder(
            "scatter_0001/cube",
            "scatter_0001/joined_body",
            "group_0002/cube",
            "group_0002/sphere");
    assertThat(folder.resolve("level_data/multimeshes")).isNotEmptyDirectory();
  }

  @Test
  void thoseOfAModelWithSeveralPartsAreAlsoNamedAfterThePartAndItsLook() {
    Path tree =
        TestModels.gltf(
            folder.resolve("tree.gltf"),
            """
            "materials": [{"name": "leaves", "doubleSided": true}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]},
                       {"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            "nodes": [{"name": "tree", "children": [1, 2]}, {"name": "trunk", "mesh": 0}, {"name": "crown", "mesh": 1}],
            "scenes": [{"nodes": [0]}]
            """);
    State library = Scenes.withModels(Scenes.empty(), tree);
    Scattering grid =
        Scattering.of(new ScatterLayout.Grid(3, 3, 1, 1), Kit.model(library, "tree").root());
    assertThat(export(library.after(Scenes.scatter("scatter", new Vector3d(), grid))))
        .containsExactlyInAnyOrder("scatter_0001/tree_trunk", "scatter_0001/tree_crown_leaves");
  }

  @Test
  void groupsThatWouldAddManyDrawCallsShareTheirMultiMeshesButARecipeKeepsItsOwn() {
    assertThat(export(level(70, 7)))
        .containsExactlyInAnyOrder(
            "scatter_0001/cube", "scatter_0001/joined_body", "./cube", "./sphere");
  }
}
