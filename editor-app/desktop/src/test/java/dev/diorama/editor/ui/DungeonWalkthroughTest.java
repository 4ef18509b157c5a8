package dev.diorama.editor.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.TestData;
import dev.diorama.assets.json.JsonCursor;
import dev.diorama.editor.export.godot.GodotProject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows docs/dungeon.md into real Godot. It runs only with -Dpictures=FOLDER, to take that page's
 * pictures.
 */
@EnabledIfSystemProperty(named = "pictures", matches = ".+")
class DungeonWalkthroughTest {
  @TempDir Path folder;

  private static void stamps(User user, String tab, String item, Point2D... places) {
    user.clicks(user.find(tab + "-tab"));
    user.picks(tab, item);
    user.presses(KeyCode.P);
    Stream.of(places).forEach(user::clicks);
    user.presses(KeyCode.Q);
  }

  @Test
  void aDungeonIsDrawnDressedLitAndRunInGodot() throws Exception {
    Path game = Files.createDirectories(folder.resolve("game"));
    try (User user = new User(folder.resolve("home"))) {
      user.presses(KeyCode.CONTROL, KeyCode.N);
      user.dropsFiles(TestData.path("prototype-kit/gltf"));
      user.find("#models", "Barrel_A");
      PlanOnScreen plan = PlanOnScreen.zoomedOut(user, 62);
      user.presses(KeyCode.SHIFT, KeyCode.B);
      user.drags(plan.at(-1, -1), plan.at(1, 2));
      user.drags(plan.at(2, 0), plan.at(2.2, 0));
      user.drags(plan.at(3, -1), plan.at(4, 1));
      user.drags(plan.at(-1, -2), plan.at(1, -2));
      user.presses(KeyCode.V);
      user.drags(plan.at(-1.5, -1.5), plan.at(1.5, -1.5));
      user.presses(KeyCode.D);
      user.clicks(plan.at(0, -1.45));
      user.clicks(plan.at(1.45, 0));
      user.hasDone("Add door");
      user.picks("#models", "Wall");
      user.clicks(user.find("Use the chosen kit"));
      ManualPictures.screenshot(user, "dungeon-plan");

      stamps(
          user,
          "#models",
          "Pillar_A",
          plan.at(-0.6, -0.5),
          plan.at(0.6, -0.5),
          plan.at(-0.6, 0.5),
          plan.at(0.6, 0.5));
      stamps(user, "#models", "table_medium_Decorated", plan.at(-1, 0));
      stamps(user, "#models", "Pallet_Small_Decorated_A", plan.at(1, -1));
      stamps(user, "#objects", "marker", plan.at(0, 2));
      user.presses(KeyCode.F2);
      user.enters("spawn");
      stamps(user, "#objects", "volume", plan.at(4, 0));
      user.presses(KeyCode.F2);
      user.enters("exit");
      stamps(user, "#objects", "point light", plan.at(-1, -1));
      user.sends(
          "{'do': 'set', 'nodes': 'selection', 'field': 'light.colour', 'value': '#ffb066'}");
      user.transforms("shift+d", "z", "7");
      user.transforms("shift+d", "x", "8");
      user.transforms("shift+d", "z", "-7");

      user.jumpTo(plan.at(0, 2));
      user.presses(KeyCode.SHIFT, KeyCode.W);
      user.reads("Walking");
      user.presses(KeyCode.CONTROL, KeyCode.ALT, KeyCode.DIGIT0);
      user.presses(KeyCode.ESCAPE);
      user.clicks(user.find("rooms_0001"));
      user.ticks("#rooms-ceilings");
      user.presses(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.A);
      user.sends("{'do': 'set', 'field': 'environment.skyStrength', 'value': 0.3}");
      user.presses(KeyCode.DIGIT0);
      ManualPictures.screenshot(user, "dungeon-lit");
      user.presses(KeyCode.CONTROL, KeyCode.E);
      user.focuses("#export-file");
      user.enters(game.resolve("dungeon.tscn").toString());
      user.reads("Exported");
    }
    JsonCursor found =
        GodotProject.importing(game)
            .run(
                "dungeon.tscn",
                """
                for frame in 3:
                    await RenderingServer.frame_post_draw
                root.get_texture().get_image().save_png("res://.picture.png")
                var spawn = level.find_child("spawn")
                var floor = ray(spawn.global_position + Vector3.UP, spawn.global_position + Vector3.DOWN)
                return "%s %s %s" % [spawn.get_class(), level.find_child("exit").get_class(), not floor.is_empty()]
                """,
                960,
                540);
    ManualPictures.copy(game.resolve(".picture.png"), "dungeon-godot");
    assertThat(found.text()).isEqualTo("Marker3D Area3D true");
  }
}
