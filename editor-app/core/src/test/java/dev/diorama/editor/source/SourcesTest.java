package dev.diorama.editor.source;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.edit.Import;
import dev.diorama.editor.edit.Relink;
import dev.diorama.editor.edit.State;
import dev.diorama.editor.project.ProjectLocation;
import dev.diorama.editor.project.ProjectSaver;
import dev.diorama.editor.project.UserFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourcesTest {
  private static final Blob GREEN = TestModels.png(0x00ff00);

  @TempDir Path folder;
  private final BlockingQueue<Import> reloads = new LinkedBlockingQueue<>();
  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private UserFolders user;
  private Path picture;
  private Path model;
  private State state;
  private Trust trust;

  @BeforeEach
  void importAPictureAndAModel() throws IOException {
    folder = folder.toRealPath();
    user = UserFolders.under(folder.resolve("user"));
    picture = TestModels.write(folder.resolve("art/pictures/wall.png"), TestModels.png(0x0000ff));
    model =
        TestModels.gltf(folder.resolve("art/models/hut.gltf"), "\"nodes\": [{\"name\": \"one\"}]");
    state = Scenes.place(Scenes.empty().after(Scenes.importing(picture, model)), "hut", 0, 0, 0);
    trust = Trust.of(ProjectLocation.untitled(""), state.document().library(), user);
  }

  private SourceWatcher watch(Trust trusted) {
    SourceWatcher watcher = new SourceWatcher(trusted, reloads::add, warnings::add);
    watcher.follow(state.document().library());
    return watcher;
  }

  private Document reloaded() throws InterruptedException {
    return state.after(reloads.poll(60, SECONDS)).document();
  }

  private void changeModel() {
    TestModels.gltf(
        model, "\"nodes\": [{\"name\": \"one\", \"children\": [1]}, {\"name\": \"two\"}]");
  }

  @Test
  void aHalfWrittenFileIsWaitedFor() throws Exception {
    try (var _ = watch(trust)) {
      TestModels.write(picture, GREEN.slice(0, GREEN.size() - 20));
      assertThat(reloads.poll(1, SECONDS)).isNull();
      TestModels.write(picture, GREEN);
      assertThat(reloaded().model().image(0).bytes()).isEqualTo(GREEN);
    }
  }

  @Test
  void aModelIsFollowedWhenItsFolderIsMadeAnew() throws Exception {
    try (var _ = watch(trust)) {
      Files.delete(model);
      Files.delete(model.getParent());
      assertThat(reloads.poll(1, SECONDS)).isNull();
      changeModel();
      assertThat(Scenes.nodes(reloaded(), "hut_0001|two_0002")).hasSize(2);
      assertThat(warnings).isEmpty();
    }
  }

  @Test
  void aProjectsSourcesAreWatchedOnlyByTheUserWhoImportedThem() throws Exception {
    Path project = Files.createDirectories(folder.resolve("far/away")).resolve("level.diorama");
    ProjectLocation origin = ProjectSaver.saveAs(state.document(), project, user, Progress.NONE);
    trust.remember(origin, user);
    var library = state.document().library();
    Trust stranger = Trust.of(origin, library, UserFolders.under(folder.resolve("other")));
    try (var _ = watch(stranger)) {
      TestModels.write(picture, GREEN);
      assertThat(reloads.poll(1, SECONDS)).isNull();
    }
    assertThat(SourceReport.of(library, project, stranger).missing())
        .containsExactly(model, picture);
    SourceReport own = SourceReport.of(library, project, Trust.of(origin, library, user));
    assertThat(own.changed()).containsExactly(picture);
    assertThat(own.missing()).isEmpty();
  }

  @Test
  void movedSourcesAreRelinkedByFolderWithoutTakingInTheirChanges() throws IOException {
    changeModel();
    Path moved = Files.move(folder.resolve("art"), folder.resolve("moved"));
    TestModels.write(moved.resolve("other/wall.png"), GREEN);
    Relink relink = Relinking.under(moved, state.document(), trust).value();
    trust.add(relink);
    State relinked = state.after(relink);
    assertThat(relinked.document().model()).isEqualTo(state.document().model());

    var library = relinked.document().library();
    SourceReport report = SourceReport.of(library, folder.resolve("level.diorama"), trust);
    assertThat(report.missing()).isEmpty();
    assertThat(report.changed()).containsExactly(moved.resolve("models/hut.gltf"));
    Import reload = Reload.of(library, Set.copyOf(report.changed()), trust.access()).value();
    assertThat(Scenes.nodes(relinked.after(reload).document(), "two_.*")).hasSize(1);
  }
}
