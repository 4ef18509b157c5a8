package dev.diorama.editor.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Progress;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.State;
import dev.diorama.editor.feature.library.AddShapes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class RecoveryTest {
  @TempDir Path folder;
  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private final State shapes = Scenes.empty().after(new AddShapes());
  private final Document withCube = Scenes.place(shapes, "cube", 0, 0, 0).document();
  private UserFolders user;
  private ProjectLocation origin;

  @BeforeEach
  void saveAProject() {
    user = UserFolders.under(folder);
    origin =
        ProjectSaver.saveAs(
            shapes.document(),
            ProjectLocation.untitled(""),
            folder.resolve("level.diorama"),
            user,
            Progress.NONE);
  }

  /** An editor that has unsaved work and goes on saving another project until it is killed. */
  static final class Doomed {
    private Doomed() {}

    public static void main(String[] args) {
      Path folder = Path.of(args[0]);
      Path project = folder.resolve("level.diorama");
      UserFolders user = UserFolders.under(folder);
      Document edited = Scenes.place(Scenes.open(project), "cube", 0, 0, 0).document();
      new Recovery(user, System.err::println).keep(edited, ProjectLocation.of(project));
      while (true) {
        ProjectSaver.saveAs(
            edited,
            ProjectLocation.untitled(""),
            folder.resolve("busy.diorama"),
            user,
            Progress.NONE);
      }
    }
  }

  private List<Path> files(String suffix) throws IOException {
    List<Path> found = new ArrayList<>();
    for (Path own : RecoveryFolder.list(user.recovery())) {
      try (Stream<Path> files = Files.list(own)) {
        files.filter(file -> file.toString().endsWith(suffix)).forEach(found::add);
      }
    }
    return found;
  }

  private List<RecoverableWork> lost() {
    return RecoverableWork.find(user).value();
  }

  @Test
  void aKilledEditorLeavesItsWorkAWholeFileAndNoLock() throws Exception {
    String java = ProcessHandle.current().info().command().orElseThrow();
    Process editor =
        new ProcessBuilder(
                java,
                "-cp",
                System.getProperty("java.class.path"),
                Doomed.class.getName(),
                folder.toString())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile())
            .start();
    try {
      while (editor.isAlive()
          && (files("scene.zip").isEmpty() || !Files.exists(folder.resolve("busy.diorama")))) {
        Thread.sleep(50);
      }
      assertThat(lost()).as("while it runs").isEmpty();
    } finally {
      editor.destroyForcibly().waitFor();
    }
    assertThat(Scenes.nodes(Scenes.read(folder.resolve("busy.diorama")), "cube_0001")).hasSize(1);
    RecoverableWork work = lost().getFirst();
    assertThat(work.origin()).isEqualTo(origin);
    try (Recovery recovery = new Recovery(user, warnings::add)) {
      Document back = recovery.takeBack(work).value();
      assertThat(Scenes.nodes(back, "cube_0001")).hasSize(1);
      assertThat(lost()).isEmpty();
      assertThat(ProjectSaver.save(back, work.origin(), user, Progress.NONE)).isPresent();
      recovery.forget();
    }
    assertThat(user.recovery()).isEmptyDirectory();
    assertThat(warnings).isEmpty();
  }

  private void leave(Document document, ProjectLocation from) {
    try (Recovery recovery = new Recovery(user, warnings::add)) {
      recovery.keep(document, from);
    }
  }

  @Test
  void workIsKeptUntilItIsDiscardedEvenIfItWasTakenBack() {
    leave(withCube, ProjectLocation.untitled("Untitled"));
    try (Recovery recovery = new Recovery(user, warnings::add)) {
      recovery.takeBack(lost().getFirst());
    }
    assertThat(lost()).singleElement().matches(work -> work.belongsIn(origin));
    lost().getFirst().discard();
    assertThat(lost()).isEmpty();
  }

  @Test
  void workOnAProjectThatHasChangedSinceComesBackAsACopy() {
    leave(withCube, origin);
    ProjectSaver.saveAs(
        Document.empty(), ProjectLocation.untitled(""), origin.file(), user, Progress.NONE);
    assertThat(lost().getFirst().isCopy()).isTrue();
    assertThat(lost().getFirst().origin().project()).isEmpty();
  }

  @Test
  void unchangedBlobsAreWrittenOnce() throws IOException {
    RecoveryFolder kept = RecoveryFolder.create(user);
    kept.write(shapes.document(), origin);
    List<Path> packs = files(".pack");
    kept.write(withCube, origin);
    assertThat(files(".pack")).hasSize(1).isEqualTo(packs);
    kept.write(Document.empty(), origin);
    assertThat(files(".pack")).isEmpty();
    kept.close();
  }

  @Test
  void aFolderThatCannotBeWrittenIsWarnedOf() throws IOException {
    Files.writeString(user.recovery(), "in the way");
    leave(withCube, origin);
    assertThat(warnings).singleElement().asString().contains("not safe from a crash");
  }

  @Test
  void theSecondOfTwoEditorsDoesNotOverwriteTheFirst() {
    ProjectLocation second = ProjectLocation.of(origin.file());
    assertThat(ProjectSaver.save(withCube, origin, user, Progress.NONE)).isPresent();
    assertThat(ProjectSaver.save(Document.empty(), second, user, Progress.NONE)).isEmpty();
    assertThat(Scenes.nodes(Scenes.read(origin.file()), "cube_0001")).hasSize(1);
  }
}
