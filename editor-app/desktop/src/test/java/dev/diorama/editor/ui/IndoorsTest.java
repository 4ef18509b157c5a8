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
import javafx.scene.input.KeyCode;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole job of laying a level out, by pointer and keys. */
class IndoorsTest {
  @TempDir Path folder;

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
      PlanOnScreen view = PlanOnScreen.of(user);
      user.drags(view.at(-4, -1), view.at(-2, 1));
      user.drags(view.at(-1, 0), view.at(0, 0));
      user.drags(view.at(1, -1), view.at(2, 1));
      user.drags(view.at(2.5, 0), view.at(3.5, 0));
      user.presses(KeyCode.D);
      user.clicks(view.at(-1.4, 0));
      user.presses(KeyCode.N);
      user.clicks(view.at(-3, -1.4));
      user.presses(KeyCode.A);
      user.drags(view.at(2, 0), view.at(3, 0));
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
      user.jumpTo(view.at(-3, 0));
      user.presses(KeyCode.P);
      user.clicks(view.at(-3, 0));
      user.sees(() -> assertThat(new Lights().in(user.editor().session().world())).hasSize(1));

      user.jumpTo(view.at(0, 0));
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
      User.act(() -> user.editor().collisionShown().set(true));
      user.sees(() ->
          assertThat(user.root().lookupAll(".world-lines.solid"))
              .as("collision shapes are drawn for a walker too")
              .anyMatch(lines -> User.isShown(lines) && !lines.getLayoutBounds().isEmpty()));
      User.act(() -> user.editor().collisionShown().set(false));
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
