package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.ask;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.TestData;
import dev.diorama.editor.Scenes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Takes the pictures of docs/tools.md and docs/gameplay.md. It runs only with -Dpictures=FOLDER.
 */
@EnabledIfSystemProperty(named = "pictures", matches = ".+")
class ReferencePicturesTest {
  private static final int REACH = 9;

  @TempDir Path folder;

  @Test
  void aTownIsPaintedInTiles() throws Exception {
    BiPredicate<Integer, Integer> isTown = (x, z) -> Math.abs(x) <= 5 && Math.abs(z) <= 4;
    BiPredicate<Integer, Integer> isStreet =
        (x, z) ->
            z == 0
                || (isTown.test(x, z)
                    && (Math.abs(z) == 3 || Math.abs(x) == 4 || x == 0)
                    && Math.abs(x) <= 4
                    && Math.abs(z) <= 3);
    try (User user = new User(folder.resolve("home"))) {
      user.presses(KeyCode.CONTROL, KeyCode.N);
      user.dropsFiles(TestData.path("city-kit"));
      user.hasDone("Import");
      user.sends(
          paint(
              "['grass', 'grass', 'grass-trees', 'grass-trees-tall']",
              isTown.or(isStreet).negate()),
          paint(
              "['building-small-a', 'building-small-a', 'building-small-b', 'building-small-d',"
                  + " 'building-garage', 'pavement-fountain', 'grass-trees']",
              isTown.and(isStreet.negate())),
          paint("'road-straight'", isStreet),
          "{'do': 'add-camera', 'name': 'view', 'position': [3, 11.5, 8], 'target': [0, -0.8, 0]}");
      user.presses(KeyCode.DIGIT0);
      user.presses(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.A);
      user.picks("#models", "road-straight");
      user.presses(KeyCode.B);

      assertThat(Scenes.names(ask(user.editor()::document)))
          .anyMatch(name -> name.startsWith("road-intersection"))
          .anyMatch(name -> name.startsWith("road-corner"));
      ManualPictures.screenshot(user, "tiles");
    }
  }

  private static String paint(String models, BiPredicate<Integer, Integer> where) {
    List<List<Integer>> cells = new ArrayList<>();
    for (int x = -REACH; x <= REACH; x++) {
      for (int z = -REACH; z <= REACH; z++) {
        if (where.test(x, z)) {
          cells.add(List.of(x, z));
        }
      }
    }
    return "{'do': 'paint-tiles', 'model': %s, 'layer': 'ground', 'connect': true, 'cells': %s}"
        .formatted(models, cells);
  }

  @Test
  void aHouseOverridesItsDefaultsBesideAMarkerAndAVolume() throws Exception {
    try (User user = new User(folder.resolve("home"))) {
      user.presses(KeyCode.CONTROL, KeyCode.A);
      user.presses(KeyCode.DELETE);
      user.hasDone("Delete");
      user.sends(
          "{'do': 'set', 'models': ['house', 'oak'], 'field': 'collision', 'value': 'convex'}",
          "{'do': 'set', 'models': 'house', 'field': 'properties.hp', 'value': 100}",
          "{'do': 'set', 'models': 'house', 'field': 'properties.faction', 'value': 'river folk'}",
          "{'do': 'place', 'model': 'ground', 'name': 'lawn', 'scale': [20, 1, 20]}",
          "{'do': 'set', 'nodes': 'lawn', 'field': 'tint', 'value': '#6f8f5a'}",
          "{'do': 'place', 'model': 'house', 'name': 'inn', 'position': [0, 0, 0]}",
          "{'do': 'place', 'model': 'house', 'position': [7, 0, -1]}",
          "{'do': 'place', 'model': 'oak', 'position': [-6, 0, -2]}",
          "{'do': 'add-marker', 'name': 'spawn', 'position': [-3.5, 0, 2.5]}",
          "{'do': 'add-marker', 'role': 'volume', 'name': 'doorway', 'position': [4, 0, 4]}",
          "{'do': 'set', 'nodes': 'inn', 'field': 'properties.hp', 'value': 75}",
          "{'do': 'add-camera', 'name': 'view', 'position': [-6, 6, 13], 'target': [1, 1.5, 0]}");
      user.presses(KeyCode.DIGIT0);
      user.sends("{'do': 'select', 'nodes': 'inn'}");
      user.presses(KeyCode.ALT, KeyCode.C);

      user.reads("faction");
      ManualPictures.screenshot(user, "gameplay");
    }
  }
}
