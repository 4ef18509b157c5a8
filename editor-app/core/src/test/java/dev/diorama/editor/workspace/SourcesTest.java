package dev.diorama.editor.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.TestFront;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.State;
import dev.diorama.editor.feature.library.Import;
import dev.diorama.editor.feature.library.Place;
import dev.diorama.editor.feature.library.Relink;
import dev.diorama.editor.feature.library.Reload;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.project.SourceReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourcesTest {
  private static final Blob GREEN = TestModels.png(0x00ff00);

  @TempDir Path folder;
  private Path picture;
  private Path model;
  private TestFront front;

  @BeforeEach
  void importAPictureAndAModel() throws IOException {
    folder = folder.toRealPath();
    picture =
        TestModels.write(folder.resolve("game/art/pictures/wall.png"), TestModels.png(0x0000ff));
    model =
        TestModels.gltf(
            folder.resolve("game/art/models/hut.gltf"), "\"nodes\": [{\"name\": \"one\"}]");
    front = new TestFront(folder.resolve("user"));
    front.workspace.opening().newScene();
    front.start(new Import(picture, model));
    front
        .workspace
        .session()
        .apply(new Place(front.document().library().models().getLast().root(), new Vector3d()));
  }

  @AfterEach
  void close() {
    front.close();
  }

  private static boolean isGreen(TestFront front) {
    return GREEN.equals(front.document().model().image(0).bytes());
  }

  private static void changeModel(Path file) {
    TestModels.gltf(
        file, "\"nodes\": [{\"name\": \"one\", \"children\": [1]}, {\"name\": \"two\"}]");
  }

  @Test
  void aHalfWrittenFileIsWaitedFor() {
    Document before = front.document();
    TestModels.write(picture, GREEN.slice(0, GREEN.size() - 20));
    front.runNext(1);
    assertThat(front.document()).isSameAs(before);
    TestModels.write(picture, GREEN);
    front.await(() -> isGreen(front));
    assertThat(front.workspace.session().history().undoLabel()).contains("Reload");
  }

  @Test
  void aCheckoutThatChangesASourceAndThenTheProjectIsReopenedUnasked() {
    Path project = folder.resolve("game/level.dscene");
    Document otherBranch =
        Scenes.send(
                new State(front.saveTo(project).document()), "{'do':'add-marker','name':'spawn'}")
            .document();

    TestModels.write(picture, GREEN);
    front.await(() -> isGreen(front));
    ProjectFile.write(otherBranch, project, Progress.NONE);
    front.await(
        () -> !front.questions.isEmpty() || Scenes.names(front.document()).contains("spawn"));

    assertThat(front.questions).isEmpty();
  }

  @Test
  void aModelIsFollowedWhenItsFolderIsMadeAnew() throws IOException {
    Files.delete(model);
    Files.delete(model.getParent());
    assertThat(front.runNext(1)).isFalse();
    changeModel(model);
    front.await(() -> Scenes.names(front.document()).equals(List.of("hut_0001", "two")));
    assertThat(front.warnings).isEmpty();
  }

  @Test
  void sourcesOutsideAProjectsFolderAreReadOnlyByTheUserWhoImportedThem() throws IOException {
    Path project = Files.createDirectories(folder.resolve("far/away")).resolve("level.diorama");
    front.saveTo(project).close();
    TestModels.write(picture, GREEN);
    try (TestFront stranger = new TestFront(folder.resolve("other")).open(project)) {
      assertThat(stranger.warnings)
          .singleElement()
          .asString()
          .contains("outside its folder", "hut.gltf", "wall.png");
      assertThat(isGreen(stranger.start(new Reload(List.of())))).isFalse();
    }
    try (TestFront own = new TestFront(folder.resolve("user")).open(project)) {
      assertThat(own.warnings)
          .singleElement()
          .asString()
          .startsWith("Sources changed since the last save: wall.png");
      own.remedies.getFirst().action().run();
      assertThat(isGreen(own.await())).isTrue();
    }
  }

  @Test
  void aClonedProjectFollowsTheSourcesInItsOwnFolder() throws IOException {
    front.saveTo(folder.resolve("game/level.diorama")).close();
    Path clone = Files.move(folder.resolve("game"), folder.resolve("clone"));
    try (TestFront other =
        new TestFront(folder.resolve("other")).open(clone.resolve("level.diorama"))) {
      TestModels.write(clone.resolve("art/pictures/wall.png"), GREEN);
      other.await(() -> isGreen(other));
      assertThat(other.warnings).isEmpty();
    }
  }

  @Test
  void movedSourcesAreRelinkedByFolderWithoutTakingInTheirChanges() throws IOException {
    Document before = front.document();
    Path moved = Files.move(folder.resolve("game/art"), folder.resolve("moved"));
    changeModel(moved.resolve("models/hut.gltf"));
    TestModels.write(moved.resolve("other/wall.png"), GREEN);
    assertThat(front.start(new Relink(moved)).document().model()).isEqualTo(before.model());

    SourceReport report =
        SourceReport.of(front.document().library(), front.workspace.sources().trust()::has);
    assertThat(report.missing()).isEmpty();
    assertThat(report.changed()).containsExactly(moved.resolve("models/hut.gltf"));
    assertThat(Scenes.names(front.start(new Reload(List.of())).document())).contains("two");
  }
}
