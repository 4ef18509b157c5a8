package dev.diorama.editor.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.editor.Scenes;
import dev.diorama.editor.viewport.BakeLight;
import java.nio.file.Path;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BakeInTheWindowTest {
  @TempDir Path folder;

  @Test
  void aBakeCanBeCancelledAndTheInspectorSaysWhenOneIsOutOfDate() throws Exception {
    try (User user =
        new User(
            folder.resolve("home"),
            Scenes.export(
                Scenes.place(Scenes.withShapes(), "cube", 0, 0, 0).document(),
                folder.resolve("cube.glb")))) {
      user.reads("None. Baking");
      user.clicks(user.find("Bake"));
      user.reads("Baking light");
      assertThat(user.button("Bake").isDisabled()).isTrue();
      User.act(() -> user.context().jobs().cancelReading());
      user.sees(() -> assertThat(user.context().jobs().running()).isEmpty());
      assertThat(user.button("Bake").isDisabled()).isFalse();
      user.reads("None. Baking");

      User.act(() ->
          user.context().workspace().start(new BakeLight(BakeLight.Quality.PREVIEW), _ -> {}));
      user.reads("Up to date");
      user.sends("{'do':'set','field':'environment.sunElevation','value':10}");
      user.reads("Out of date");
      user.presses(KeyCode.CONTROL, KeyCode.E);
      user.find("#export-file");
      User.act(() -> ((TextField) user.root().lookup("#export-file")).setText("site/index.html"));
      user.find("Bake it again first: the scene has changed since");
      user.presses(KeyCode.ESCAPE);
      user.clicks(user.find("Clear"));
      user.reads("None. Baking");
      user.hasMetNoFault();
    }
  }
}
