package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.act;
import static dev.diorama.editor.ui.User.ask;
import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.SHIFT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.material.Material;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.edit.Import;
import dev.diorama.editor.edit.State;
import dev.diorama.editor.project.ProjectFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The panels' part in placing, in a real window. */
class ArrangingTest {
  @TempDir Path folder;

  /** cube_0001 at x = 1 and cube_0002 at x = 3. */
  private User openCubes() throws TimeoutException {
    State shapes = Scenes.empty().after(Import.basicShapes());
    return open(Scenes.place(Scenes.place(shapes, "cube", 1, 0, 0), "cube", 3, 0, 0).document());
  }

  private User open(Document document) throws TimeoutException {
    ProjectFile.write(document, folder.resolve("level.diorama"), Progress.NONE);
    return new User(folder.resolve("home"), folder.resolve("level.diorama"));
  }

  private static void seesNames(User user, String... names) {
    user.sees(() -> assertThat(Scenes.names(user.editor().document())).containsExactly(names));
  }

  private static List<Double> xs(User user) {
    Document document = user.editor().document();
    return Scenes.nodes(document, "cube.*")
        .mapToObj(node -> document.nodes().translation(node, new Vector3d()).x)
        .toList();
  }

  private static List<Float> roughnesses(User user) {
    Document document = user.editor().document();
    return Scenes.nodes(document, "cube.*")
        .mapToObj(node ->
            document.parts(document.nodes().mesh(node), document.look(node)).getFirst().material())
        .map(Material::roughness)
        .toList();
  }

  @Test
  void manyNodesShowMixedValuesTakeArithmeticAndAreReachedThroughThePalette() throws Exception {
    try (User user = openCubes()) {
      user.presses(CONTROL, KeyCode.A);
      user.sees(() ->
          assertThat(List.of(text(user, "#position-x"), text(user, "#position-y")))
              .containsExactly("", "0"));
      user.clicks(user.find("#position-x"));
      user.enters("*=2,5");
      user.sees(() -> assertThat(xs(user)).containsExactly(2.5, 7.5));
      user.presses(SHIFT, KeyCode.R);
      user.sees(() -> assertThat(xs(user)).containsExactly(6.25, 18.75));

      user.runs("align lowest x");
      user.sees(() -> assertThat(text(user, "#position-x")).isEqualTo("6.25"));
      user.presses(CONTROL, KeyCode.F2);
      user.enters("crate-#");
      seesNames(user, "crate-1", "crate-2");

      user.presses(CONTROL, KeyCode.DIGIT4);
      user.clicks(user.find("#history", "Start"));
      user.seesTitle("level - Diorama");
      seesNames(user, "cube_0001", "cube_0002");
    }
  }

  private static String text(User user, String id) {
    return ((TextField) user.root().lookup(id)).getText();
  }

  @Test
  void rowsAreDraggedToReorderAndReparentAndTakeTextures() throws Exception {
    try (User user = openCubes()) {
      user.drags(user.find("#tree", "cube_0002"), user.find("#tree", "cube_0001").subtract(0, 9));
      seesNames(user, "cube_0002", "cube_0001");
      user.drags(user.find("#tree", "cube_0001"), user.find("#tree", "cube_0002"));
      user.sees(() -> assertThat(xs(user)).containsExactly(-2.0, 3.0));

      user.dropsFiles(Fixtures.png(folder.resolve("moss.png"), 0x00ff00));
      user.drags(user.find("#textures", "moss"), user.find("#tree", "cube_0001"));
      user.sees(() -> {
        Document document = user.editor().document();
        assertThat(
                Scenes.nodes(document, "cube.*").map(node -> document.look(node).slot(0).image()))
            .containsExactly(0, -1);
      });
    }
  }

  @Test
  void theMaterialEditorSaysWhomItReaches() throws Exception {
    try (User user = openCubes()) {
      user.clicks(user.find("#tree", "cube_0002"));
      user.reads("reach all 2 instances");
      user.focuses("#roughness");
      user.enters("0.25");
      user.sees(() -> assertThat(roughnesses(user)).containsExactly(0.25f, 0.25f));
      act(user.button("Make own copy")::fire);
      user.reads("reach only what is selected");
      user.focuses("#roughness");
      user.enters("+=0.5");
      user.sees(() -> assertThat(roughnesses(user)).containsExactly(0.25f, 0.75f));
    }
  }

  @Test
  void imagesDroppedOnAModelBecomeAGalleryThatStaysEditableAndMapsOfferAMaterial()
      throws Exception {
    try (User user = open(Scenes.empty().after(Import.basicShapes()).document())) {
      user.dropsFiles(
          user.find("#models", "quad"),
          Fixtures.png(folder.resolve("b10.png"), 1),
          Fixtures.png(folder.resolve("b9.png"), 2));
      user.reads("2 pictures on quad");
      user.presses(KeyCode.ENTER);
      seesNames(user, "gallery_0001", "b9", "b10");
      user.focuses("#step-x");
      user.enters("7");
      user.sees(() ->
          assertThat(
                  user.editor().bench().world().extent(user.editor().selection().active()).size().x)
              .isEqualTo(8));

      user.dropsFiles(
          Fixtures.png(folder.resolve("brick_albedo.png"), 3),
          Fixtures.png(folder.resolve("brick_normal.png"), 4));
      user.find("Make it");
      act(user.button("Make it")::fire);
      user.find("#materials", "brick");
    }
  }

  @Test
  void whatIsCopiedInOneWindowIsPastedInAnotherWhichKeepsTheLayoutAndTheTheme() throws Exception {
    try (User user = openCubes()) {
      user.presses(CONTROL, KeyCode.A);
      user.presses(CONTROL, KeyCode.C);
      user.presses(CONTROL, KeyCode.V);
      seesNames(user, "cube_0001", "cube_0002", "cube_0003", "cube_0004");
      user.sees(
          () -> assertThat(javafx.scene.input.Clipboard.getSystemClipboard().hasFiles()).isTrue());
      user.presses(CONTROL, KeyCode.DIGIT1);
      user.runs("light theme");
      user.presses(CONTROL, KeyCode.S);
      user.seesTitle("level - Diorama");
    }
    try (User user = open(Document.empty())) {
      user.presses(CONTROL, KeyCode.V);
      user.sees(() -> assertThat(xs(user)).containsExactly(1.0, 3.0));
      assertThat(ask(() -> user.root().lookup("#tree"))).isNull();
      assertThat(ask(() -> user.root().getScene().getStylesheets()))
          .anyMatch(sheet -> sheet.endsWith("light.css"));
    }
  }

  @Test
  void everyControlThatTakesTheFocusHasANameAndNoTwoCommandsShareAKey() throws Exception {
    try (User user = openCubes()) {
      user.presses(CONTROL, KeyCode.A);
      user.find("#position-x");
      List<Node> focusable =
          ask(() -> user.root().lookupAll("*").stream().filter(Node::isFocusTraversable).toList());
      assertThat(focusable)
          .hasSizeGreaterThan(30)
          .allMatch(node ->
              node.getAccessibleText() != null
                  || (node instanceof Labeled labeled && labeled.textProperty().isBound())
                  || (node instanceof Labeled labeled && !labeled.getText().isEmpty()));
      assertThat(
              ask(() ->
                  user.commands().stream()
                      .flatMap(command -> command.action().keys().stream())
                      .toList()))
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void movedSourcesAreRelinkedAndAnotherScenesSelectionIsExported() throws Exception {
    Path picture =
        Fixtures.png(Files.createDirectory(folder.resolve("art")).resolve("moss.png"), 1);
    State state =
        Scenes.open(TestModels.everything(folder.resolve("two.gltf"), false))
            .after(Scenes.importing(picture));
    Path moved = Files.move(folder.resolve("art"), folder.resolve("moved")).toRealPath();
    try (User user = open(state.document())) {
      user.runs("relink");
      user.answersDialog("Find moved sources in", moved);
      user.sees(() ->
          assertThat(user.editor().document().library().imagesByFile())
              .containsOnlyKeys(moved.resolve("moss.png")));
      act(() ->
          ((javafx.scene.control.MenuButton) user.root().lookup("#scene-chooser"))
              .getItems()
              .getLast()
              .fire());
      user.reads("1 instance");

      act(() -> user.editor().select(Selection.of(7)));
      user.presses(CONTROL, KeyCode.E);
      user.clicks(user.find("#export-selection"));
      user.focuses("#export-file");
      user.enters(folder.resolve("part.glb").toString());
      Desktop.eventually(() -> assertThat(folder.resolve("part.glb")).exists());
      assertThat(TestModels.json(folder.resolve("part.glb")).get("nodes").elements()).hasSize(1);
    }
  }
}
