package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.ask;
import static dev.diorama.editor.ui.XDisplay.xdotool;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.model.Nodes;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.project.Settings;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.spatial.Camera;
import java.nio.file.Path;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tools in the real window, with keys as a script sends them. */
class ToolsTest {
  @TempDir Path folder;

  private User open() throws Exception {
    return new User(
        folder.resolve("home"), Fixtures.model(folder.resolve("crate.glb"), BasicShape.CUBE));
  }

  private static Nodes nodes(User user) {
    return user.editor().history().committed().nodes();
  }

  @Test
  void keysTransformRightAfterOpeningButNotFromATextField() throws Exception {
    try (User user = open()) {
      xdotool("key", "ctrl+a", "g", "y", "minus", "2", "period", "5", "Return");
      user.seesTitle("*crate - Diorama");
      xdotool("key", "s", "3", "Return", "r", "y", "9", "0", "KP_Enter");
      xdotool("key", "g", "x", "7", "Escape", "ctrl+f", "type", "gx1b");
      user.find("gx1b");

      Nodes nodes = ask(() -> nodes(user));
      assertThat(nodes.translation(0, new Vector3d())).isEqualTo(new Vector3d(0, -2.5, 0));
      assertThat(nodes.scale(0, new Vector3d()).distance(3, 3, 3)).isLessThan(1e-5);
      assertThat(nodes.rotation(0, new Quaterniond()).angle()).isCloseTo(Math.PI / 2, within(1e-5));
      assertThat(ask(() -> user.editor().history().labels()))
          .containsExactly("Move", "Scale", "Rotate");
      user.find("#tool-options", "Move gizmo");
    }
  }

  @Test
  void optionsAreAsTheyWereLeftInTheLastRun() throws Exception {
    try (User user = open()) {
      xdotool("key", "y", "period");
      user.focuses("#option-step");
      user.enters("0.25");
    }
    Settings settings = new Settings(UserFolders.under(folder.resolve("home")));
    settings.set(
        "tool-options", settings.get("tool-options") + "\nMOVE Step=NaN\nMOVE Pivot=\nGONE=1\n");
    try (User user = open()) {
      user.find("#tool-options", "0.25");
      user.find("#tool-options", "Each origin");
      assertThat(user.commands())
          .filteredOn(command -> command.action().title().getValue().equals("Snap"))
          .singleElement()
          .matches(snap -> snap.action().checked().get());
    }
  }

  @Test
  void afterOrbitingWithAltTheKeysStillReachTheViewport() throws Exception {
    try (User user = open()) {
      Camera before = user.picture().request().settings().camera();
      Point2D middle = user.find("#viewport");
      xdotool(
          "mousemove",
          (int) middle.getX(),
          (int) middle.getY(),
          "keydown",
          "alt",
          "mousedown",
          "1");
      xdotool("mousemove_relative", "40", "0", "mouseup", "1", "keyup", "alt");
      XDisplay.eventually(
          () -> assertThat(user.picture().request().settings().camera()).isNotEqualTo(before));

      xdotool("key", "ctrl+a", "g", "x", "1", "Return");
      user.seesTitle("*crate - Diorama");
    }
  }

  @Test
  void aTransformByKeyFollowsThePointerInEitherHalfOfASplitView() throws Exception {
    try (User user = open()) {
      user.presses(KeyCode.CONTROL, KeyCode.A);
      user.runs("split view");
      user.reads("Top");
      List<Node> views = ask(() -> List.copyOf(user.root().lookupAll("#viewport")));
      assertThat(views).hasSize(2);

      Point2D from = user.onScreen(new Vector3d());
      movesByKey(user, from, 1);
      Vector3d moved = ask(() -> nodes(user).translation(0, new Vector3d()));
      assertThat(user.onScreen(moved).distance(from.add(40, 0))).isLessThan(3);

      // The second half looks down, with X to the right.
      movesByKey(user, ask(() -> views.getLast().localToScreen(100, 200)), 2);
      Vector3d step = ask(() -> nodes(user).translation(0, new Vector3d())).sub(moved);
      assertThat(step.normalize().x).isCloseTo(1, within(1e-3));
    }
  }

  private static void movesByKey(User user, Point2D from, int step) {
    xdotool("mousemove", (int) from.getX(), (int) from.getY(), "key", "g");
    xdotool("mousemove_relative", 40, 0, "key", "Return");
    user.sees(() -> assertThat(user.editor().history().labels()).hasSize(step));
  }

  @Test
  void aRightClickOnATerrainSelectsAllOfItAndNotAChunk() throws Exception {
    try (User user = open()) {
      user.sends(
          "{'do': 'terrain', 'name': 'land', 'size': [16, 16]}", "{'do': 'select', 'nodes': []}");
      user.rightClicks(user.onScreen(new Vector3d(0.9, 0, 0)));
      user.sees(() ->
          assertThat(user.editor().selection())
              .isEqualTo(Selection.of(Scenes.node(user.editor().document(), "land"))));
    }
  }

  @Test
  void aPreviewLeavesTheTitleAloneAndAClickFromAboveStampsIt() throws Exception {
    try (User user = open()) {
      user.presses(KeyCode.DIGIT7);
      user.find("Top");
      Point2D beside = user.onScreen(new Vector3d(0.8, 0, 0.3));
      user.clicks(user.find("#models", "cube"));
      user.clicks(user.find("Stamp"));
      xdotool("mousemove", (int) beside.getX(), (int) beside.getY());
      user.reads("Click: place cube");
      user.sees(() -> assertThat(user.root().lookup("#viewport").isFocused()).isTrue());
      xdotool("key", "bracketright");
      user.reads("Click: place sphere");
      user.seesTitle("crate - Diorama");

      user.clicks(beside);
      user.seesTitle("*crate - Diorama");
      Vector3d placed =
          ask(() -> nodes(user).translation(user.editor().selection().active(), new Vector3d()));
      assertThat(placed.distance(0.8, 0, 0.3)).isLessThan(0.02);
      user.presses(KeyCode.CONTROL, KeyCode.Z);
      user.seesTitle("crate - Diorama");
    }
  }
}
