package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.ask;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Progress;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.project.ProjectFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** File > Run script, and steps that are copied as commands. */
class ScriptsInTheWindowTest {
  @TempDir Path folder;

  private User open() throws TimeoutException {
    Path project = folder.resolve("level.diorama");
    ProjectFile.write(
        Scenes.place(Scenes.withShapes(), "cube", 1, 0, 0).document(), project, Progress.NONE);
    return new User(folder.resolve("home"), project);
  }

  /**
   * A shell script that sends these lines, each of which waits for its answer, and then goes on.
   */
  private Path script(String commands, String ending) throws IOException {
    return Files.writeString(
        folder.resolve("job.sh"),
        commands.lines().map("echo '%s'; read -r answer\n"::formatted).collect(Collectors.joining())
            + ending);
  }

  private static void runs(User user, Path script) {
    user.runs("run script");
    user.answersDialog("Run script", script);
  }

  @Test
  void aScriptHasTheSelectionIsOneStepListsItsErrorsAndCanBeCancelled() throws Exception {
    try (User user = open()) {
      Document before = ask(user.editor()::document);
      user.presses(KeyCode.CONTROL, KeyCode.A);
      runs(
          user,
          script(
              """
              {"do": "set", "nodes": "selection", "field": "name", "value": "chosen"}
              {"do": "plase", "model": "sphere"}
              {"do": "place", "model": "sphere", "name": "ball"}
              """,
              "echo 'out of ideas' >&2; exit 3"));
      user.reads("job.sh had 2 errors");
      assertThat(ask(() -> user.text(".question .text-area")))
          .contains("Line 2", "Did you mean \"place\"?", "out of ideas");
      user.presses(KeyCode.ENTER);
      user.sees(() ->
          assertThat(Scenes.names(user.editor().document())).containsExactly("chosen", "ball"));
      assertThat(ask(user.editor().history()::labels)).containsExactly("Run job.sh");
      user.presses(KeyCode.CONTROL, KeyCode.Z);
      user.seesTitle("level - Diorama");

      Path pid = folder.resolve("pid");
      script(
          "{\"do\": \"place\", \"model\": \"sphere\"}",
          "echo $$ > '%1$s.new'; mv '%1$s.new' '%1$s'; sleep 600".formatted(pid));
      user.presses(KeyCode.F5);
      user.reads("Running job.sh");
      XDisplay.eventually(() -> assertThat(pid).exists());
      ProcessHandle process =
          ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())).orElseThrow();
      user.presses(KeyCode.ESCAPE);
      user.sees(() -> assertThat(user.root().lookup(".question")).isNull());
      XDisplay.eventually(() -> assertThat(process.isAlive()).isFalse());
      assertThat(ask(user.editor()::document)).isSameAs(before);
    }
  }

  @Test
  void aRunningScriptsQuestionComesBeforeItsSheet() throws Exception {
    Fixtures.png(folder.resolve("private.png"), 0xff0000);
    Path model =
        Files.writeString(
            Files.createDirectories(folder.resolve("a/b")).resolve("nosy.gltf"),
            "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{}], \"images\": [{\"uri\": \"../../private.png\"}]}");
    try (User user = open()) {
      runs(user, script("{\"do\": \"import\", \"path\": \"%s\"}".formatted(model), ""));
      user.clicks(user.find("Allow this folder"));
      user.reads("Ran job.sh.");
      assertThat(ask(user.editor()::document).images()).hasSize(1);
    }
  }

  @Test
  void markedStepsAreCopiedAsCommandsThatDoTheSameAgain() throws Exception {
    try (User user = open()) {
      user.presses(KeyCode.CONTROL, KeyCode.A);
      user.presses(KeyCode.CONTROL, KeyCode.D);
      user.focuses("#position-z");
      user.enters("+=2");
      user.focuses("#name");
      user.enters("twin");
      user.presses(KeyCode.CONTROL, KeyCode.DIGIT4);
      user.clicks(user.find("#history", "Change position"), KeyCode.SHIFT);
      user.clicks(user.find(".panel-footer", "Copy as commands"));
      user.reads("Copied 2 commands");
      String commands = ask(() -> Clipboard.getSystemClipboard().getString());
      assertThat(commands)
          .startsWith(
              "{\"do\":\"set\",\"nodes\":[\"cube_0002\"],\"field\":\"position.z\",\"value\":2,\"operation\":\"add\"}\n");
      assertThat(ask(user.editor().history()::position)).as("marking goes nowhere").isEqualTo(3);

      user.clicks(user.find("#history", "Duplicate"));
      user.sees(() ->
          assertThat(Scenes.names(user.editor().document()))
              .containsExactly("cube_0001", "cube_0002"));
      runs(user, script(commands, ""));
      user.reads("Ran job.sh.");
      Document document = ask(user.editor()::document);
      assertThat(document.nodes().translation(Scenes.node(document, "twin"), new Vector3d()))
          .isEqualTo(new Vector3d(1, 0, 2));
    }
  }
}
