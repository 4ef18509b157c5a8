package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.act;
import static dev.diorama.editor.ui.User.ask;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.material.Material;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.export.FlatScene;
import java.nio.file.Path;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ColorPicker;
import javafx.scene.control.Slider;
import javafx.scene.layout.Pane;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpacityTest {
  @TempDir Path folder;

  private static Node inAnyWindow(String selector) {
    return Window.getWindows().stream()
        .map(window -> window.getScene().lookup(selector))
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow();
  }

  private static Slider opacityOf(User user, String picker) {
    user.find(picker);
    act(() -> ((ColorPicker) user.root().lookup(picker)).show());
    act(() -> ((ButtonBase) inAnyWindow(".color-palette .hyperlink")).fire());
    return ask(() ->
        (Slider)
            ((Pane) inAnyWindow("#settings-pane"))
                .getChildren()
                .filtered(Slider.class::isInstance)
                .getLast());
  }

  private static void useTheColour() {
    act(() -> ((ButtonBase) ((Pane) inAnyWindow("#buttons-hbox")).getChildren().get(1)).fire());
  }

  @Test
  void aTintsOpacityIsExportedAndAColourWithNoneOffersNone() throws Exception {
    try (User user =
        new User(folder, Fixtures.model(folder.resolve("crate.glb"), BasicShape.CUBE))) {
      act(() -> user.editor().select(Selection.of(0)));
      assertThat(opacityOf(user, "#material-colour").isVisible()).isFalse();
      useTheColour();

      Slider opacity = opacityOf(user, "#slots-0-tint");
      assertThat(opacity.isVisible()).isTrue();
      act(() -> opacity.setValue(25));
      useTheColour();
      user.sees(() -> assertThat(user.editor().history().labels()).endsWith("Change tint"));

      var exported = FlatScene.of(ask(user.editor()::document)).model();
      Material material =
          exported.material(exported.mesh(exported.nodes().mesh(0)).getFirst().material());
      assertThat(material.alphaMode()).isEqualTo(Material.AlphaMode.BLEND);
      assertThat(material.baseColor().alpha()).isEqualTo(0.25f);
    }
  }
}
