package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.ask;
import static dev.diorama.editor.ui.XDisplay.xdotool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.EditContext;
import dev.diorama.editor.feature.curve.Spline;
import dev.diorama.editor.feature.terrain.Ground;
import dev.diorama.editor.feature.terrain.Terrain;
import dev.diorama.editor.spatial.World;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows docs/valley.md. It takes long on a software driver, so it runs only with
 * -Dpictures=FOLDER, to take that page's screenshots.
 */
@EnabledIfSystemProperty(named = "pictures", matches = ".+")
class ValleyTest {
  @TempDir Path folder;

  private static void clicksAndEnters(User user, double... xz) {
    List<Point2D> points =
        IntStream.range(0, xz.length / 2)
            .mapToObj(i -> onGround(user, xz[2 * i], xz[2 * i + 1]))
            .toList();
    points.forEach(user::clicks);
    user.presses(KeyCode.ENTER);
  }

  private static Point2D onGround(User user, double x, double z) {
    return user.onScreen(
        ask(() -> {
          World world = user.editor().session().world();
          return new Vector3d(
              x,
              Ground.of(world, Terrain.all(world).findFirst().orElseThrow(), new EditContext())
                  .height(x, z),
              z);
        }));
  }

  @Test
  void aValleyWithARoadAFenceALakeAndAForest() throws Exception {
    try (User user = new User(folder.resolve("home"))) {
      user.presses(KeyCode.CONTROL, KeyCode.A);
      user.presses(KeyCode.DELETE);
      user.presses(KeyCode.U);
      user.clicks(user.find("Add hills"));
      user.hasDone("Add terrain");
      Point2D from = onGround(user, -70, 10);
      Point2D to = onGround(user, 70, 10);
      xdotool("keydown", "ctrl");
      user.drags(from, to);
      xdotool("keyup", "ctrl");
      user.hasDone("Sculpt");
      ManualPictures.screenshot(user, "valley-terrain");
      user.presses(KeyCode.J);
      clicksAndEnters(user, -100, 20, -45, -10, 0, 20, 45, -5, 100, 20);
      user.hasDone("Add road");
      user.clicks(user.find("#models", "fence"));
      user.clicks(user.find("Add fence"));
      user.hasDone("Add fence");
      user.chooses("#option-draw", "Lake");
      clicksAndEnters(user, 20, 55, 60, 45, 70, 85, 25, 90);
      user.hasDone("Add lake");
      user.clicks(user.find("#models", "pine"));
      Point2D meadow = onGround(user, -40, 60);
      user.presses(KeyCode.O);
      user.focuses("#option-scale");
      user.enters("2.5");
      user.clicks(meadow);
      user.presses(KeyCode.ENTER);
      user.hasDone("Scatter");
      user.presses(KeyCode.J);
      user.drags(onGround(user, 0, 20), onGround(user, -15, 55));
      user.hasDone("Change points");
      ManualPictures.screenshot(user, "valley");

      Document document = ask(user.editor()::document);
      World world = World.of(document);
      Spline road = Spline.of(world, Scenes.node(document, "road_.*"), -1);
      assertThat(road.curve().points().get(2).at().distance(-15, 55)).isLessThan(3);
      Point2D start = onGround(user, -45, -10);
      xdotool("mousemove", (int) start.getX(), (int) start.getY(), "key", "shift+w");
      Ground ground =
          Ground.of(world, Terrain.all(world).findFirst().orElseThrow(), new EditContext());
      XDisplay.eventually(() -> {
        Vector3dc eye = user.picture().request().settings().camera().eye();
        assertThat(eye.y() - ground.height(eye.x(), eye.z())).isBetween(1.6, 1.8);
      });
      ManualPictures.screenshot(user, "valley-walk");

      user.presses(KeyCode.ESCAPE);
      Point2D verge = onGround(user, 100, 20);
      user.presses(KeyCode.SHIFT, KeyCode.K);
      user.chooses("#option-add", "Sign");
      user.clicks(verge);
      user.hasDone("Add text");
      user.focuses("#text-content");
      user.enters("Lake");
      user.hasDone("Change text");
      user.presses(KeyCode.Q);
      user.presses(KeyCode.F);
      user.runs("add a terrain");
      user.find("With hills");

      user.clicks(user.find("Flat"));
      user.hasDone("Add terrain");
      assertThat(
              Scenes.nodes(document, "pine_.*")
                  .mapToObj(pine -> world.origin(pine, new Vector3d())))
          .hasSizeGreaterThan(500)
          .allMatch(at -> road.distance(road.sections(), 9, at.x, at.z) > 2);
    }
  }
}
