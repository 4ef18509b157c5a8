package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.act;
import static dev.diorama.editor.ui.XDisplay.eventually;
import static dev.diorama.editor.ui.XDisplay.xdotool;
import static javafx.scene.input.KeyCode.CONTROL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.column.Ids;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.State;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.feature.preset.Preset;
import dev.diorama.editor.feature.preset.SavePreset;
import dev.diorama.editor.project.ProjectFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PresetsInTheWindowTest {
  private static final State CUBE = Scenes.place(Scenes.withShapes(), "cube", 1, 0, 0);

  @TempDir Path folder;

  private Path save(State state) throws Exception {
    Path project = Files.createDirectory(folder.resolve("art")).resolve("level.diorama");
    ProjectFile.write(state.document(), project, Progress.NONE);
    return project;
  }

  private static void holdsNodes(Path glb, int count) {
    eventually(() -> {
      assertThat(glb).exists();
      assertThat(TestModels.json(glb).get("nodes").elements()).hasSize(count);
    });
  }

  @Test
  void aPresetIsMadeInTheFormAndRunsByOneKeyAlsoInTheNextWindow() throws Exception {
    Path project = save(CUBE);
    Path glb = folder.resolve("game/level.glb");
    try (User user = new User(folder.resolve("home"), project)) {
      user.presses(CONTROL, KeyCode.E);
      user.reads("1 draw call,");
      act(() -> ((TextField) user.root().lookup("#export-preset")).setText("game"));
      user.enters(glb.toString());
      holdsNodes(glb, 1);
      user.seesTitle("*level - Diorama");
      user.presses(CONTROL, KeyCode.S);
      user.seesTitle("level - Diorama");
    }
    assertThat(Preset.all(Scenes.read(project)))
        .map(Preset::path)
        .containsExactly("../game/level.glb");
    try (User user = new User(folder.resolve("home"), project)) {
      xdotool("key", "ctrl+a", "ctrl+d", "ctrl+shift+e");
      user.reads("Exported");
      holdsNodes(glb, 2);
    }
  }

  @Test
  void aSaveDoesNotWaitForALongExport() throws Exception {
    try (User user = new User(folder.resolve("home"), save(CUBE))) {
      CompletableFuture<String> export = new CompletableFuture<>();
      act(() -> user.context().jobs().write("Exporting", _ -> export.join(), _ -> {}));
      xdotool("key", "ctrl+a", "ctrl+d", "ctrl+s");
      user.reads("Saved");
      export.complete("done");
    }
    assertThat(Scenes.names(Scenes.read(folder.resolve("art/level.diorama")))).hasSize(2);
  }

  @Test
  void quittingWaitsForThePresetThatFollowsTheSave() throws Exception {
    Preset preset = new Preset("theirs", "../a.glb", ExportOptions.PLAIN, Ids.EMPTY, true);
    try (User user = new User(folder.resolve("home"), save(CUBE.after(new SavePreset(preset))))) {
      xdotool("key", "ctrl+a", "ctrl+d", "ctrl+q");
      user.reads("Save the changes");
      xdotool("key", "Return");
      user.reads("outside the project's folder");
      assertThat(user.hasWindow()).isTrue();
      act(user.button("Allow")::fire);
      holdsNodes(folder.resolve("a.glb"), 2);
      eventually(() -> assertThat(user.hasWindow()).isFalse());
    }
  }

  @Test
  void somebodyElsesPresetAsksOnceBeforeItLeavesTheFolderAndThenFollowsEverySave()
      throws Exception {
    Preset preset = new Preset("theirs", "../a.glb", ExportOptions.PLAIN, Ids.EMPTY, true);
    try (User user = new User(folder.resolve("home"), save(CUBE.after(new SavePreset(preset))))) {
      xdotool("key", "ctrl+s");
      user.reads("outside the project's folder");
      xdotool("key", "Return");
      user.sees(() -> assertThat(user.root().lookup(".question")).isNull());
      xdotool("key", "ctrl+shift+e");
      user.reads("outside the project's folder");
      assertThat(folder.resolve("a.glb")).doesNotExist();

      user.clicks(user.find("Allow"));
      user.reads("Exported");
      xdotool("key", "ctrl+a", "ctrl+d", "ctrl+s");
      holdsNodes(folder.resolve("a.glb"), 2);
    }
  }

  @Test
  void aPagesOptionsAreSetInTheFormWhichOffersToBakeItsLamps() throws Exception {
    try (User user = new User(folder.resolve("home"), save(CUBE))) {
      user.sends("{'do': 'add-light'}");
      user.presses(CONTROL, KeyCode.E);
      user.reads("1 draw call,");
      user.sees(
          () -> assertThat(user.shows("#export-bake") || user.shows("#export-preview")).isFalse());
      Path page = folder.resolve("site/index.html");
      act(() -> {
        ((TextField) user.root().lookup("#export-file")).setText(page.toString());
        ((TextField) user.root().lookup("#export-title")).setText("Spring show");
      });
      user.sees(
          () -> assertThat(user.shows("#export-bake") && user.shows("#export-preview")).isTrue());
      xdotool("key", "Return");
      eventually(() -> assertThat(page).content().contains("<title>Spring show</title>"));
    }
  }
}
