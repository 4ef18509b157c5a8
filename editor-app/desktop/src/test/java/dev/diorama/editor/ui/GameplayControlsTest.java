package dev.diorama.editor.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Progress;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.State;
import dev.diorama.editor.feature.gameplay.Kit;
import dev.diorama.editor.project.ProjectFile;
import java.nio.file.Path;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GameplayControlsTest {
  @TempDir Path folder;

  @Test
  void propertiesDefaultsCollisionAndMarkersAreEditedInTheWindow() throws Exception {
    State level = Kit.place(Kit.place(Kit.library(folder), "cube", "west", -2), "cube", "east", 2);
    Path file = folder.resolve("level.diorama");
    ProjectFile.write(level.document(), file, Progress.NONE);
    try (User user = new User(folder.resolve("home"), file)) {
      User.act(
          () -> user.editor().select(Selection.of(Scenes.node(user.editor().document(), "west"))));
      user.clicks(user.find("#add-property"));
      chooses(user, "Whole number");
      user.enters("hp");
      user.enters("40");
      user.sees(() -> assertThat(json(user, "west")).contains("\"hp\":40"));

      user.clicks(user.find("#options-hp"));
      chooses(user, "Rename");
      user.enters("life");
      user.enters("+=2");
      user.sees(() -> assertThat(json(user, "west")).contains("\"life\":42").doesNotContain("hp"));

      user.runs("defaults of its model");
      user.clicks(user.find(".question", "#collision"));
      chooses(user, "Box");
      user.clicks(user.find("Done"));
      user.sees(() -> assertThat(json(user, "east")).contains("box").doesNotContain("life"));
      user.sees(() -> assertThat(solidLines(user)).isGreaterThanOrEqualTo(2 * 7));
      user.clicks(user.find("#options-life"));
      chooses(user, "Make it the default of cube");
      user.focuses("#value-life");
      user.enters("7");
      user.sees(() ->
          assertThat(json(user, "east") + json(user, "west")).containsSubsequence(":42", ":7"));
      user.presses(KeyCode.ALT, KeyCode.C);
      user.sees(() -> assertThat(solidLines(user)).isZero());

      user.runs("add marker");
      user.sees(() -> assertThat(json(user, "marker.*")).contains("marker"));
      Selection marker = User.ask(user.editor()::selection);
      user.presses(KeyCode.CONTROL, KeyCode.F);
      user.enters("life=42");
      user.reads("1 found");
      user.sends("{'do': 'set', 'nodes': ['west'], 'field': 'properties.life', 'value': 42}");
      user.reads("2 found");
      user.picture();
      user.clicks(user.find("#pin-" + marker.active()));
      user.sees(() -> assertThat(user.editor().selection()).isEqualTo(marker));

      user.sends(
          "{'do': 'set', 'nodes': 'selection', 'field': 'properties.team', 'value': '#ff8800'}",
          "{'do': 'set', 'nodes': 'selection', 'field': 'properties.opens', 'value': {'dioramaNode': 'east'}}");
      user.find("#value-team");
      User.act(() -> {
        ((Button) user.root().lookup("#value-team")).fire();
        Window popup = Window.getWindows().getLast();
        ((TextField) popup.getScene().lookup("#colour-hex")).setText("1234ab");
        popup.hide();
      });
      user.sees(() -> assertThat(json(user, "marker.*")).contains("\"team\":\"#1234ab\""));

      Document linked = User.ask(user.editor()::document);
      User.act(() -> {
        ((Button) user.root().lookup("#value-opens")).fire();
        user.context().notices().dismiss();
        user.editor().select(Selection.of(Scenes.node(linked, "west")));
      });
      assertThat(User.ask(user.editor()::document)).as("the pick was cancelled").isSameAs(linked);
    }
  }

  private static String json(User user, String name) {
    Document document = user.editor().document();
    return Scenes.nodes(document, name).mapToObj(document.nodes()::rest).toList().toString();
  }

  private static int solidLines(User user) {
    return user.root().lookupAll(".world-lines.solid").stream()
        .mapToInt(lines -> ((javafx.scene.shape.Path) lines).getElements().size() / 2)
        .sum();
  }

  private static void chooses(User user, String title) {
    user.sees(() -> assertThat(Window.getWindows()).anyMatch(ContextMenu.class::isInstance));
    user.clicks(
        User.ask(() -> {
          Node item =
              Window.getWindows().stream()
                  .filter(ContextMenu.class::isInstance)
                  .flatMap(menu -> ((ContextMenu) menu).getItems().stream())
                  .filter(each -> title.equals(each.getText()))
                  .map(MenuItem::getStyleableNode)
                  .findFirst()
                  .orElseThrow();
          return item.localToScreen(20, 8);
        }));
  }
}
