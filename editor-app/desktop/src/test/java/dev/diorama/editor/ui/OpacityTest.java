package dev.diorama.editor.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.material.Material;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.export.FlatScene;
import java.nio.file.Path;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpacityTest {
  @TempDir Path folder;

  @Test
  void aColourIsChosenByHexAsOneStepAndATintsOpacityIsExported() throws Exception {
    try (User user =
        new User(folder, Fixtures.model(folder.resolve("crate.glb"), BasicShape.CUBE))) {
      User.act(() -> user.editor().select(Selection.of(0)));
      user.find("#slots-0-tint");
      User.act(() -> ((Button) user.root().lookup("#slots-0-tint")).fire());
      User.act(() -> {
        Window popup = Window.getWindows().getLast();
        TextField hex = (TextField) popup.getScene().lookup("#colour-hex");
        hex.setText("00ff00");
        hex.setText("#ff0000");
        popup.hide();
      });
      user.focuses("#slots-0-tint-opacity");
      user.enters("0.25");
      user.sees(() ->
          assertThat(user.editor().history().labels())
              .containsExactly("Change tint", "Change tint"));

      var exported = FlatScene.of(User.ask(user.editor()::document)).model();
      Material material =
          exported.material(exported.mesh(exported.nodes().mesh(0)).getFirst().material());
      assertThat(material.alphaMode()).isEqualTo(Material.AlphaMode.BLEND);
      assertThat(material.baseColor().alpha()).isEqualTo(0.25f);
      assertThat(material.baseColor().green()).isZero();

      user.sends("{'do': 'place', 'model': 'sphere'}");
      User.act(() -> user.editor().select(Selection.all(user.editor().document())));
      assertThat(User.ask(() -> user.root().lookup("#slots-0-tint-opacity").isDisabled()))
          .as("it would give both nodes one colour")
          .isTrue();
    }
  }
}
