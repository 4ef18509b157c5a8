package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.act;
import static dev.diorama.editor.ui.User.ask;
import static dev.diorama.editor.ui.XDisplay.xdotool;
import static javafx.scene.input.KeyCode.CONTROL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Validator;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import java.nio.file.Path;
import javafx.geometry.Point2D;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/first-scene.md. With -Dpictures=FOLDER it takes that page's screenshots. */
class FirstSceneTest {
  private static final Vector3d PLOT = new Vector3d(4.5, 0, 14);

  @TempDir Path folder;

  @Test
  void theManualLeadsFromTheSampleToAnExport() throws Exception {
    try (User user = new User(folder.resolve("home"))) {
      int before = Scenes.names(ask(user.editor()::document)).size();
      ManualPictures.screenshot(user, "editor");

      user.drags(user.find("#models", "tower"), user.onScreen(PLOT));
      user.seesTitle("*Sample - Diorama");
      int tower = ask(user.editor()::selection).active();
      xdotool("key", "s", "0", "period", "7", "Return");
      user.sees(() -> assertThat(user.editor().history().labels()).endsWith("Scale"));
      user.clicks(user.find("#textures-tab"));
      Point2D wall = user.onScreen(new Vector3d(PLOT).add(0, 2, 0));
      xdotool("keydown", "ctrl");
      user.drags(user.find("#textures", "brick"), wall);
      xdotool("keyup", "ctrl");
      user.sees(() -> assertThat(user.editor().document().look(tower).isPlain()).isFalse());
      ManualPictures.screenshot(user, "first-texture");

      user.clicks(user.find("#models-tab"));
      user.clicks(user.find("#models", "pine"));
      user.clicks(user.find("Scatter brush"));
      Point2D from = user.onScreen(new Vector3d(4, 0, 27));
      user.drags(from, user.onScreen(new Vector3d(11, 0, 26)));
      user.sees(() -> assertThat(user.editor().history().labels()).hasSize(4));
      ManualPictures.screenshot(user, "first-scatter");

      Path export = folder.resolve("village.glb");
      user.presses(CONTROL, KeyCode.E);
      user.reads("to download");
      act(() -> ((TextField) user.root().lookup("#export-file")).setText("village.glb"));
      user.focuses("#export-file");
      user.reads("Writes ~/village.glb");
      user.sees(() ->
          assertThat(((Label) user.root().lookup("#export-costs")).getText())
              .endsWith("triangles"));
      ManualPictures.screenshot(user, "first-export");
      user.enters(export.toString());
      user.reads("Exported");

      Document exported = Fixtures.read(export);
      assertThat(Scenes.names(exported))
          .hasSizeGreaterThan(before + 2)
          .isEqualTo(Scenes.names(ask(user.editor()::document)));
      Validator.assertValid(export);
    }
  }
}
