package dev.diorama.editor.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Keys;
import dev.diorama.editor.feature.rooms.FloorPlan;
import dev.diorama.editor.feature.rooms.Mark;
import dev.diorama.editor.feature.rooms.RoomsRecipe;
import dev.diorama.editor.feature.rooms.Site;
import dev.diorama.editor.spatial.Lights;
import java.nio.file.Path;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole job of laying a level out, by pointer and keys. */
class IndoorsTest {
  @TempDir Path folder;

  /**
   * Two points of the plan as they are on screen. While a tool previews, no picture is of the
   * document itself.
   */
  private Point2D origin;

  private Point2D step;

  private Point2D floor(double x, double z) {
    return origin.add(x * step.getX(), z * step.getY());
  }

  private static FloorPlan plan(User user) {
    Document document = user.editor().document();
    return RoomsRecipe.COMPONENT.get(document, Scenes.node(document, "rooms_.*")).plan();
  }

  @Test
  void roomsAreDrawnWidenedLitAndWalkedThrough() throws Exception {
    try (User user = new User(folder)) {
      user.presses(KeyCode.CONTROL, KeyCode.N);
      user.sends(
          "{'do': 'add-marker', 'role': 'volume', 'name': 'site'}",
          "{'do': 'set', 'nodes': ['site'], 'field': 'scale', 'value': [30, 1, 22]}");
      user.presses(KeyCode.F);
      user.presses(KeyCode.DELETE);
      user.presses(KeyCode.DIGIT7);
      user.presses(KeyCode.SHIFT, KeyCode.B);
      user.reads("Top");
      origin = user.onScreen(new Vector3d());
      step = user.onScreen(new Vector3d(4, 0, 4)).subtract(origin);
      user.drags(floor(-4, -1), floor(-2, 1));
      user.drags(floor(-1, 0), floor(0, 0));
      user.drags(floor(1, -1), floor(2, 1));
      user.drags(floor(2.5, 0), floor(3.5, 0));
      user.presses(KeyCode.D);
      user.clicks(floor(-1.4, 0));
      user.presses(KeyCode.N);
      user.clicks(floor(-3, -1.4));
      user.presses(KeyCode.A);
      user.drags(floor(2, 0), floor(3, 0));
      user.sees(() -> {
        assertThat(plan(user).sites().filter(site -> site.isCell() && site.storey() == 0))
            .hasSize(20);
        assertThat(
                List.of(
                    plan(user).at(new Site(-3, 0, 0)),
                    plan(user).at(new Site(-6, -3, 0)),
                    plan(user).at(Site.cell(2, 0, 0))))
            .containsExactly(Mark.DOOR, Mark.WINDOW, Mark.STAIRS_EAST);
        assertThat(user.editor().history().labels())
            .endsWith(
                "Add rooms",
                "Paint rooms",
                "Paint rooms",
                "Move wall",
                "Add door",
                "Add window",
                "Add stairs");
      });
      user.shoots("rooms");

      user.clicks(user.find("#objects-tab"));
      user.clicks(user.find("#objects", ".tile"));
      user.jumpTo(floor(-3, 0));
      user.presses(KeyCode.P);
      user.clicks(floor(-3, 0));
      user.sees(() -> assertThat(new Lights().in(user.editor().session().world())).hasSize(1));

      user.jumpTo(floor(0, 0));
      user.presses(KeyCode.SHIFT, KeyCode.W);
      user.sees(() ->
          assertThat(user.pictures().getValue().request().settings().camera().eye().y())
              .isCloseTo(1.65, within(0.01)));
      user.holds(
          KeyCode.RIGHT,
          () ->
              assertThat(
                      new Vector3d(0, 0, -1)
                          .rotate(
                              user.pictures()
                                  .getValue()
                                  .request()
                                  .settings()
                                  .camera()
                                  .orientation())
                          .x)
                  .isGreaterThan(0.5));
      user.shoots("walking");
      user.holds(
          KeyCode.W,
          () ->
              assertThat(user.pictures().getValue().request().settings().camera().eye().x())
                  .isGreaterThan(1));
      user.presses(KeyCode.ESCAPE);
      user.reads("Top");

      user.runs("split view");
      user.sends(
          "{'do': 'select', 'nodes': ['%s']}"
              .formatted(
                  User.ask(() ->
                      Keys.text(
                          user.editor()
                              .document()
                              .key(Scenes.node(user.editor().document(), "rooms_.*"))))));
      user.runs("perspective or orthographic");
      user.clicks(user.find("#models-tab"));
      user.shoots("split");
    }
  }
}
