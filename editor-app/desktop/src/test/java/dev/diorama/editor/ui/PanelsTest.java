package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.ask;
import static javafx.scene.input.KeyCode.CONTROL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.diorama.assets.Blob;
import dev.diorama.assets.Progress;
import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.project.ProjectLocation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PanelsTest {
  @TempDir Path folder;

  private User openCube() throws TimeoutException {
    return new User(
        folder.resolve("home"), Fixtures.model(folder.resolve("box.glb"), BasicShape.CUBE));
  }

  private static double x(User user) {
    return user.editor().document().nodes().translation(0, new Vector3d()).x;
  }

  @Test
  void theInspectorTakesTypedAndDraggedNumbersAndItsKeysStartNoCommand() throws Exception {
    try (User user = openCube()) {
      user.clicks(user.onScreen(new Vector3d(0, 1, 0)));
      user.clicks(user.find("#position-x"));
      user.enters("1,5");
      user.sees(() -> assertThat(x(user)).isEqualTo(1.5));
      user.seesTitle("*box - Diorama");

      user.clicks(user.find("#position-y"));
      user.presses(KeyCode.DELETE);
      user.enters("high");
      user.reads("“high” is not a number");
      assertThat(ask(user.editor()::document).isLive(0)).isTrue();

      Point2D field = user.find("#position-x");
      user.drags(field, field.add(50, 0));
      user.sees(() ->
          assertThat(user.editor().history().committed().nodes().translation(0, new Vector3d()).x)
              .isCloseTo(2.5, within(0.05)));
      user.presses(CONTROL, KeyCode.Z);
      user.sees(() -> assertThat(x(user)).isEqualTo(1.5));
      user.presses(CONTROL, KeyCode.Z);
      user.seesTitle("box - Diorama");
    }
  }

  @Test
  void theTreeSharesItsSelectionAndRenamesAndSearches() throws Exception {
    try (User user = openCube()) {
      user.presses(CONTROL, KeyCode.A);
      user.presses(CONTROL, KeyCode.D);
      user.presses(CONTROL, KeyCode.D);
      user.reads("3 instances");
      user.presses(KeyCode.F2);
      user.enters("porch");

      user.clicks(user.find("#tree", "cube"));
      user.sees(() -> assertThat(user.editor().selection()).isEqualTo(Selection.of(0)));
      user.clicks(user.find("#tree", "porch"), KeyCode.SHIFT);
      user.reads("3 selected");

      user.presses(CONTROL, KeyCode.F);
      user.enters("CUBE");
      user.reads("2 found");
      user.reads("2 selected");
      user.presses(KeyCode.DELETE);
      user.reads("No name or property matches");
      user.reads("1 instance");
    }
  }

  @Test
  void aLongNameWrapsBetweenItsWordsAndTheFavouritesFollowTheirStars() throws Exception {
    Path kit = Files.createDirectories(folder.resolve("kit/Favourites"));
    Fixtures.model(kit.resolve("wooden_barrel_decorated.glb"), BasicShape.CUBE);
    try (User user = openCube()) {
      user.dropsFiles(kit.getParent());
      user.find("#models", "wooden_barrel_decorated");
      user.sees(() ->
          assertThat(user.root().lookupAll("#models .tile:selected .name .text"))
              .singleElement()
              .isInstanceOfSatisfying(
                  Text.class,
                  name ->
                      assertThat(
                              name.getText()
                                  .substring(name.getLayoutInfo().getTextLine(1, false).start()))
                          .isEqualTo("decorated")));

      Runnable star = user.button("Add to or take from the favourites")::fire;
      User.act(star);
      user.clicks(user.find("#folders", "Favourites"));
      user.sees(() ->
          assertThat(user.root().lookupAll("#models .tile")).filteredOn(User::isShown).hasSize(1));
      User.act(star);
      user.reads("Nothing matches.");
    }
  }

  @Test
  void theLibrarysSearchHasAClearButtonAndANewSceneBeginsAfresh() throws Exception {
    try (User user = openCube()) {
      user.clicks(user.find("#models", "cube"));
      user.presses(CONTROL, KeyCode.N);
      user.reads("a kit's folder on the window");
      assertThat(ask(user.editor().chosenModels()::get)).isEmpty();

      user.dropsFiles(Fixtures.model(folder.resolve("barrel.glb"), BasicShape.CUBE));
      user.find("Drag a model here from the library.");
      User.act(() -> ((TextField) user.root().lookup("#library-search")).setText("barrel"));
      user.clicks(user.find("#library-search", "Clear the search"));
      user.find("#models", "sphere");
    }
  }

  @Test
  void aTextureThatChangesOnDiskIsReloadedAsOneStep() throws Exception {
    Path image = Fixtures.png(folder.resolve("paint.png"), 0xff0000);
    try (User user = openCube()) {
      user.dropsFiles(image);
      user.reads("Imported paint");
      Document imported = ask(user.editor()::document);

      Fixtures.png(image, 0x00ff00);
      user.reads("Reloaded paint");
      assertThat(ask(user.editor()::document).model().image(0).bytes()).isEqualTo(Blob.read(image));
      user.presses(CONTROL, KeyCode.Z);
      user.sees(() -> assertThat(user.editor().document()).isSameAs(imported));
    }
  }

  @Test
  void aReloadTellsOfAChangedPartThatItsModelHasLost() throws Exception {
    String house =
        "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"name\": \"roof\"}, {\"name\": \"floor\"}%s]}";
    Path model =
        Files.writeString(folder.resolve("house.gltf"), house.formatted(", {\"name\": \"door\"}"));
    try (User user = openCube()) {
      user.dropsFiles(user.find("#viewport"), model);
      user.reads("Imported house");
      user.sends("{'do': 'set', 'nodes': 'door', 'field': 'name', 'value': 'gate'}");
      Files.writeString(model, house.formatted(""));
      user.reads("they stay as they were: gate");
    }
  }

  @Test
  void manyImagesArriveBitByBitAndAreUndoneAtOnce() throws Exception {
    Path pictures = Files.createDirectories(folder.resolve("pictures"));
    IntStream.range(0, 100).forEach(i -> Fixtures.png(pictures.resolve(i + ".png"), i));
    try (User user = openCube()) {
      Document before = ask(user.editor()::document);
      List<Long> counts = new CopyOnWriteArrayList<>();
      User.act(() ->
          user.editor().documentProperty().subscribe((_, now) -> counts.add(now.images().count())));

      user.dropsFiles(pictures);
      user.reads("Imported 100 textures");
      assertThat(counts).hasSizeGreaterThan(1).isSorted().endsWith(100L);
      user.presses(CONTROL, KeyCode.Z);
      user.sees(() -> assertThat(user.editor().document()).isSameAs(before));
    }
  }

  @Test
  void sourcesThatChangedWhileTheProjectWasClosedAreOnlyOffered() throws Exception {
    Path image = Fixtures.png(folder.resolve("paint.png"), 0xff0000);
    Path project = folder.resolve("yard.diorama");
    ProjectFile.write(Fixtures.read(image), project, Progress.NONE);
    Blob changed = Blob.read(Fixtures.png(image, 0x00ff00));
    try (User user = new User(folder.resolve("home"), project)) {
      user.reads("Sources changed since the last save: paint.png");
      assertThat(ask(user.editor()::document).model().image(0).bytes()).isNotEqualTo(changed);

      User.act(user.context().notices()::dismiss);
      user.presses(CONTROL, KeyCode.E);
      user.enters(folder.resolve("yard.glb").toString());
      user.reads("Exported");
      user.sees(() -> assertThat(user.root().lookupAll(".offers .button")).hasSize(1));

      // The bar slides in, so its button may not yet be where it was seen.
      User.act(user.button("Reload")::fire);

      user.seesTitle("*yard - Diorama");
      assertThat(ask(user.editor()::document).model().image(0).bytes()).isEqualTo(changed);
    }
  }

  @Test
  void anExportSaysWhatItWillLoseBeforeItWrites() throws Exception {
    Path model =
        Files.writeString(
            folder.resolve("shot.gltf"),
            """
            {"asset": {"version": "2.0"}, "nodes": [{"camera": 0}],
             "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}]}\
            """);
    try (User user = new User(folder.resolve("home"), model)) {
      user.presses(CONTROL, KeyCode.E);
      user.enters(folder.resolve("shot.obj").toString());
      user.reads("Export shot.obj all the same?");
      assertThat(folder.resolve("shot.obj")).doesNotExist();

      user.presses(KeyCode.ENTER);

      user.reads("Exported");
      assertThat(folder.resolve("shot.obj")).exists();
    }
  }

  @Test
  void aDamagedFileIsNamedAndTheSceneStays() throws Exception {
    try (User user = openCube()) {
      Document before = ask(user.editor()::document);

      user.dropsFiles(Files.writeString(folder.resolve("broken.diorama"), "not a zip"));

      user.reads("broken.diorama:");
      assertThat(ask(user.editor()::document)).isSameAs(before);
      user.seesTitle("box - Diorama");
    }
  }

  @Test
  void aModelReadsOutsideItsFolderOnlyIfTheUserSaysSo() throws Exception {
    Fixtures.png(folder.resolve("private.png"), 0xff0000);
    Path model = Files.createDirectories(folder.resolve("a/b")).resolve("nosy.gltf");
    Files.writeString(
        model,
        """
        {"asset": {"version": "2.0"}, "nodes": [{}], "images": [{"uri": "../../private.png"}]}\
        """);
    try (User user = openCube()) {
      user.dropsFiles(model);
      user.reads("Let nosy.gltf read outside its folder?");
      user.presses(KeyCode.ENTER);
      user.reads("which lies outside its folder");
      assertThat(ask(user.editor()::document).images()).isEmpty();

      user.dropsFiles(model);
      user.clicks(user.find("Allow this folder"));
      user.reads("Imported nosy");
      assertThat(ask(user.editor()::document).model().image(0).bytes()).isNotNull();
    }
  }

  @Test
  void neitherUnsavedWorkNorAnotherEditorsIsDroppedUnasked() throws Exception {
    Path project = folder.resolve("yard.diorama");

    ProjectFile.write(
        Fixtures.read(Fixtures.model(folder.resolve("box.glb"), BasicShape.CUBE)),
        project,
        Progress.NONE);
    try (User user = new User(folder.resolve("home"), project)) {
      user.presses(CONTROL, KeyCode.A);
      user.presses(CONTROL, KeyCode.D);
      user.seesTitle("*yard - Diorama");
      ProjectFile.write(Document.empty(), project, Progress.NONE);
      ProjectLocation theirs = ProjectLocation.of(project);

      user.clicks(user.find("Keep mine open"));
      user.presses(CONTROL, KeyCode.Q);
      user.reads("Save the changes to yard?");
      user.presses(KeyCode.ENTER);
      user.reads("yard.diorama has changed on disk");
      user.presses(KeyCode.ESCAPE);
      user.presses(CONTROL, KeyCode.Q);
      user.clicks(user.find(".question", "Save"));
      assertThat(theirs.hasChanged()).isFalse();
      user.clicks(user.find("Overwrite"));

      user.sees(() -> assertThat(user.hasWindow()).isFalse());
      assertThat(Fixtures.read(project).roots().size()).isEqualTo(2);
    }
  }
}
