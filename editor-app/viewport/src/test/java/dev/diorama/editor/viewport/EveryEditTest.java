package dev.diorama.editor.viewport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.editor.RandomEdits;
import dev.diorama.editor.document.History;
import dev.diorama.editor.spatial.Camera;
import dev.diorama.editor.spatial.World;
import dev.diorama.render.Validation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EveryEditTest {
  private static final RenderSettings SETTINGS =
      new RenderSettings(Camera.lookingAt(new Vector3d(7, 6, 9), new Vector3d(), 1), 96, 64);

  @TempDir Path folder;
  private World world = World.EMPTY;

  @Test
  void thePictureThatFollowedAnyEditsUndoesAndRedoesIsTheOneDrawnFromScratch() {
    List<String> warnings = new ArrayList<>();
    long triangles = 0;
    try (StillRenderer following = new StillRenderer(warnings::add);
        StillRenderer fresh = new StillRenderer(warnings::add)) {
      for (int seed = 0; seed < 6; seed++) {
        RandomEdits edits = new RandomEdits(seed, folder);
        History history = edits.history(edits.start(), _ -> {});
        for (int step = 0; step < 36; step++) {
          switch (step % 12) {
            case 9, 10 -> history.undo();
            case 11 -> history.redo();
            default -> edits.step(history);
          }
          world = world.update(history.state().document());
          StillRenderer.Still followed = following.render(world, SETTINGS);
          triangles += followed.triangles();
          if (step % 3 == 2) {
            fresh.render(World.EMPTY, SETTINGS);
            assertThat(followed.pixels().rgba())
                .as("seed %d, step %d", seed, step)
                .isEqualTo(fresh.render(World.of(world.document()), SETTINGS).pixels().rgba());
          }
        }
      }
    }
    assertThat(triangles).isGreaterThan(10_000);
    assertThat(warnings).isEmpty();
    assertThat(Validation.takeMessages()).isEmpty();
  }
}
