package dev.diorama.editor.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Progress;
import dev.diorama.assets.Sketch;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.gltf.GltfReader;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.feature.animation.AnimationEvaluator;
import dev.diorama.editor.spatial.Lights;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code KHR_node_visibility}. */
class NodeVisibilityTest {
  @TempDir Path folder;

  /**
   * An invisible group over a sheet, whose own "true" does not count, and a lamp. It shows from 1 s
   * to 2 s.
   */
  private Path file() {
    Sketch sketch = new Sketch();
    return sketch.write(
        folder.resolve("ghost.gltf"),
        """
        'extensionsUsed':['KHR_node_visibility','KHR_lights_punctual','KHR_animation_pointer'],'extensionsRequired':['KHR_node_visibility'],
        'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]}},'meshes':[{'primitives':[{%s}]}],'scenes':[{'nodes':[0]}],
        'nodes':[{'name':'ghost','children':[1,2],'extensions':{'KHR_node_visibility':{'visible':false}}},
          {'name':'sheet','mesh':0,'extensions':{'KHR_node_visibility':{'visible':true}}},
          {'name':'lamp','extensions':{'KHR_lights_punctual':{'light':0}}}],
        'animations':[{'samplers':[{'input':%d,'output':%d,'interpolation':'STEP'}],'channels':[{'sampler':0,'target':{'path':'pointer',
          'extensions':{'KHR_animation_pointer':{'pointer':'/nodes/0/extensions/KHR_node_visibility/visible'}}}}]}]
        """
            .formatted(
                sketch.sheet(1), sketch.floats(1, 0, 1, 2, 3), sketch.floats(1, 0, 1, 0, 0)));
  }

  private static List<Integer> shownAndLit(World world) {
    return List.of(
        (int) Scenes.nodes(world.document(), "sheet.*").filter(world::isShown).count(),
        new Lights().in(world).size());
  }

  @Test
  void whatIsUnderAnInvisibleNodeIsNeitherShownNorLitUntilItsClipSaysSo() {
    assertThat(GltfReader.read(file(), ReadAccess.STRICT, Progress.NONE).warnings()).isEmpty();
    Document twice =
        Scenes.place(
                Scenes.place(Scenes.withModels(Scenes.empty(), file()), "ghost", 0, 0, 0),
                "ghost",
                3,
                0,
                0)
            .document();
    for (Document document :
        List.of(twice, Scenes.open(Scenes.export(twice, folder.resolve("out.glb"))).document())) {
      World world = World.of(document);
      AnimationEvaluator clips = AnimationEvaluator.NONE.update(world);
      assertThat(shownAndLit(world)).containsExactly(0, 0);
      assertThat(shownAndLit(clips.at(world, 1.5))).containsExactly(2, 2);
      assertThat(shownAndLit(clips.at(clips.at(world, 1.5), 2.5))).containsExactly(0, 0);
      assertThat(shownAndLit(clips.at(world, 1.5).atRest())).containsExactly(0, 0);
    }
    assertThat(TestModels.json(folder.resolve("out.glb")).get("extensionsRequired").elements())
        .map(JsonCursor::text)
        .containsExactly("KHR_node_visibility");
  }
}
