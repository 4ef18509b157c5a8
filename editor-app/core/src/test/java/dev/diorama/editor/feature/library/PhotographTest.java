package dev.diorama.editor.feature.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Paintings;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.image.Images;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.State;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The photographs are stored lying down, with a tag that stands them up. */
class PhotographTest {
  @TempDir Path folder;

  private Path save(int width) {
    return TestModels.write(
        folder.resolve("photo.jpg"), Paintings.photograph(Paintings.of(1, width, 16), 6));
  }

  private static State reloaded(State state, Path file) {
    return state.after(Scenes.prepare(new Reload(List.of(file)), state.document(), _ -> {}));
  }

  private static Blob image(State state) {
    return state.document().model().image(0).bytes();
  }

  @Test
  void oneThatIsImportedOrOpenedStandsUpAlsoAfterAReload() {
    Path file = save(32);
    State imported = Scenes.empty().after(Scenes.importing(file));
    State opened = Scenes.open(file);
    for (State state : new State[] {imported, opened}) {
      assertThat(Images.size(image(state))).isEqualTo(new Images.Size(16, 32));
      assertThat(reloaded(state, save(32)).document()).isSameAs(state.document());
      assertThat(Images.size(image(reloaded(state, save(48))))).isEqualTo(new Images.Size(16, 48));
    }
  }

  @Test
  void oneThatHasMovedIsFoundBesideAFolderThatMayNotBeRead() throws IOException {
    Path file = save(32);
    State state = Scenes.empty().after(Scenes.importing(file));
    Path moved =
        Files.move(file, Files.createDirectory(folder.resolve("new")).resolve("photo.jpg"));
    File closed = Files.createDirectory(folder.resolve("closed")).toFile();
    closed.setReadable(false);
    try {
      assertThat(Scenes.prepare(new Relink(folder), state.document(), _ -> {}).filesRead())
          .containsExactly(moved.toRealPath());
    } finally {
      closed.setReadable(true);
    }
  }

  @Test
  void aModelsOwnStaysAsItsUvsKnowIt() {
    Path file = save(32);
    State state =
        Scenes.open(
            TestModels.gltf(folder.resolve("a.gltf"), "\"images\": [{\"uri\": \"photo.jpg\"}]"));
    assertThat(image(state)).isEqualTo(Blob.read(file));
    assertThat(image(reloaded(state, save(48)))).isEqualTo(Blob.read(file));
  }
}
