package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.act;
import static dev.diorama.editor.ui.User.ask;
import static dev.diorama.editor.ui.XDisplay.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.MemoryReserve;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.Targets;
import dev.diorama.editor.feature.hierarchy.Duplicate;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.project.RecoverableWork;
import dev.diorama.editor.project.Settings;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.viewport.FaultInjectingDevice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TroubleInTheWindowTest {
  @TempDir Path folder;
  private UserFolders home;
  private Path project;

  @BeforeEach
  void saveAProject() throws IOException {
    home = UserFolders.under(folder);
    project = Files.createDirectory(folder.resolve("stick")).resolve("yard.diorama");
    Document cube = Fixtures.read(Fixtures.model(folder.resolve("crate.glb"), BasicShape.CUBE));
    ProjectFile.write(cube, project, Progress.NONE);
  }

  private static void duplicateAll(User user) {
    act(() -> {
      user.editor().select(Selection.all(user.editor().document()));
      user.editor().apply(new Duplicate(Targets.SELECTION));
    });
  }

  @Test
  void unsavedWorkOutlastsErrorsOnAnyThreadALostDeviceAndNoMemory() throws Exception {
    FaultInjectingDevice device = new FaultInjectingDevice();
    try (User user = new User(device.viewport(), folder, project)) {
      duplicateAll(user);
      Platform.runLater(() -> {
        throw new IllegalStateException("in the window");
      });
      user.reads(home.logs().toString());
      Thread.ofPlatform()
          .start(() -> {
            throw new StackOverflowError("elsewhere");
          })
          .join();
      try (Stream<Path> logs = Files.list(home.logs())) {
        Path log = logs.findFirst().orElseThrow();
        assertThat(log).content().contains("in the window", "elsewhere");
        Files.delete(log);
      }

      user.picture();
      device.lose(FaultInjectingDevice.Call.WAIT);
      duplicateAll(user);
      user.reads("The graphics device was lost");
      assertThat(user.picture().triangles()).isEqualTo(4 * 12);

      Platform.runLater(() -> assertThat(new long[Integer.MAX_VALUE]).isNull());
      user.reads("not enough memory");
      act(user.button("Forget the undo steps")::fire);
      assertThat(ask(user.editor().history()::labels)).isEmpty();

      duplicateAll(user);
      Platform.runLater(() -> {
        throw new Refusal(MemoryReserve.MESSAGE, new OutOfMemoryError());
      });
      user.reads("Your work can still be saved");
      user.find("Forget the undo steps");

      user.presses(KeyCode.CONTROL, KeyCode.S);
      user.seesTitle("yard - Diorama");
      assertThat(Fixtures.read(project).roots().size()).isEqualTo(8);
    }
  }

  @Test
  void aSaveThatFailsOffersAnotherPlaceAndTheWorkStaysUnsaved() throws Exception {
    try (User user = new User(folder, project)) {
      Files.move(project.getParent(), folder.resolve("pulled out"));
      duplicateAll(user);
      user.presses(KeyCode.CONTROL, KeyCode.S);
      user.reads("Not saved, but your work is still here");
      act(() -> {
        user.context().notices().offer("An aside.", Action.of("Its remedy", () -> {}));
        user.context().notices().retract("An aside.");
        assertThat(user.root().lookupAll(".notification-pane:failure .offers .button")).hasSize(1);
      });
      user.seesTitle("*yard - Diorama");
      Platform.runLater(user.button("Save elsewhere…")::fire);
      user.answersDialog("Save as", folder.resolve("safe.diorama"));
      user.seesTitle("safe - Diorama");
      assertThat(Fixtures.read(folder.resolve("safe.diorama")).roots().size()).isEqualTo(2);
    }
  }

  @Test
  void damagedSettingsAreSetAsideAndRecoveryResumesOnceItCan() throws Exception {
    Path settings = UserFolders.made(home.config()).resolve("settings.json");
    Files.writeString(settings, "{\"light-theme\": \"tr");
    try (User user = new User(folder, project)) {
      user.reads("The settings file is damaged");
      user.sees(() ->
          assertThat(user.root().lookup(".notification-bar").getLayoutBounds().getHeight())
              .isGreaterThan(30));
      assertThat(home.config().resolve("settings.json.damaged")).content().endsWith("\"tr");
      assertThat(new Settings(home).recent()).containsExactly(project);

      UserFolders.made(home.data());
      Files.createFile(home.recovery());
      duplicateAll(user);
      user.reads("not safe from a crash");
      Files.delete(home.recovery());
    }
    eventually(() -> assertThat(RecoverableWork.find(home).value()).hasSize(1));
  }

  @Test
  void settingsOfTheWrongKindsCountAsUnset() throws Exception {
    Files.writeString(
        UserFolders.made(home.config()).resolve("settings.json"),
        """
        {"recent": ["a\\u0000b", 7], "light-theme": [], "library.length": "-1e9", "recent-models": {}}
        """);
    try (User user = new User(folder)) {
      user.seesTitle("Sample - Diorama");
    }
  }
}
