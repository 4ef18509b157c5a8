package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.act;
import static dev.diorama.editor.ui.User.ask;
import static dev.diorama.editor.ui.XDisplay.xdotool;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where the keyboard goes in the window's forms, and what they say. */
class FormsTest {
  @TempDir Path folder;

  @Test
  void aColourAndANewSignTakeWhatIsTypedNext() throws Exception {
    try (User user = User.after(folder, "{'do': 'add-light', 'name': 'bulb'}")) {
      user.sends("{'do': 'select', 'nodes': 'bulb'}");
      user.clicks(user.find("#light-colour"));
      user.sees(() -> assertThat(kelvins()).containsExactly("4,500 K"));
      xdotool("type", "#40ff90");
      user.sees(() -> assertThat(kelvins()).containsExactly("– K"));
      xdotool("key", "ctrl+d", "Return");
      user.hasDone("Change colour");
      assertThat(ask(() -> ((Button) user.root().lookup("#light-colour")).getText()))
          .isEqualTo("#40ff90");
      assertThat(ask(user.editor().history()::labels)).hasSize(1);

      // The row that has the focus goes, and the next key must not land in another one.
      user.presses(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.A);
      user.sees(() -> assertThat(user.root().lookup("#viewport").isFocused()).isTrue());
      user.presses(KeyCode.SHIFT, KeyCode.K);
      user.chooses("#option-add", "Sign");
      user.clicks(user.find("#viewport"));
      user.enters("Inn");
      user.hasDone("Change text");
    }
  }

  private static List<String> kelvins() {
    return Window.getWindows().stream()
        .flatMap(window -> window.getScene().getRoot().lookupAll(".kelvins").stream())
        .map(reading -> ((Label) reading).getText())
        .toList();
  }

  @Test
  void aRefusedFormStaysOpenAndARelativePathStartsAtTheProject() throws Exception {
    try (User user = User.after(folder, "{'do': 'place', 'model': 'cube'}")) {
      user.dropsFiles(
          Files.writeString(folder.resolve("plots.csv"), "id,model,x,z,kind\na,shed,0,0,cube\n"));
      user.clicks(user.find("Add"));
      user.sees(() ->
          assertThat(((Label) user.root().lookup(".question .refusal")).getText())
              .contains("plots.csv", "shed"));
      user.chooses("#column-model", "kind");
      user.presses(KeyCode.ENTER);
      user.reads("Added plots.csv");

      Files.createDirectory(folder.resolve("game"));
      for (String name : List.of("game/first.glb", "game/second.glb")) {
        user.presses(KeyCode.CONTROL, KeyCode.E);
        user.find("#export-costs");
        act(() -> ((TextField) user.root().lookup("#export-file")).setText("game/level.tscn"));
        user.reads("Writes " + folder.toRealPath().resolve("game/level.tscn"));
        assertThat(ask(() -> user.shows("#export-costs"))).isFalse();
        user.focuses("#export-file");
        user.enters(name);
        user.sees(() -> assertThat(user.context().jobs().running()).isEmpty());
        user.sees(() -> assertThat(folder.resolve(name)).exists());
      }
    }
  }

  @Test
  void aGalleryAndATerrainAreShownInTheUsersWords() throws Exception {
    Path[] pictures =
        Stream.of("a.png", "b.png", "c.png")
            .map(name -> Fixtures.png(folder.resolve(name), 0))
            .toArray(Path[]::new);
    try (User user =
        User.after(
            folder,
            "{'do': 'terrain', 'name': 'land', 'size': [16, 16]}",
            "{'do': 'scatter', 'name': 'wood', 'models': 'cube', 'over': 'land', 'avoid': 'land', 'density': 0.02}")) {
      user.dropsFiles(user.find("#models", "quad"), pictures);
      user.chooses("#new-gallery-layout", "Line");
      user.clicks(user.find("Add"));
      user.find("#gallery-fit", "Resize");
      user.find("#gallery-slot", "quad");
      assertThat(
              ask(() ->
                  Stream.of("#scatter-columns", "#scatter-step-x", "#scatter-step-z")
                      .filter(user::shows)
                      .toList()))
          .containsExactly("#scatter-step-x");

      user.sends("{'do': 'select', 'nodes': 'wood'}");
      user.find("roads and lakes of land");
      user.sends("{'do': 'select', 'nodes': 'land'}");
      assertThat(ask(() -> ((Labeled) user.root().lookup("#layer-1")).getText()))
          .contains("meadow");
      user.presses(KeyCode.U);
      user.find("#option-brush");
      assertThat(ask(() -> user.shows("#option-layer"))).isFalse();
      user.chooses("#option-brush", "Paint");
      user.find("#option-layer");
    }
  }
}
