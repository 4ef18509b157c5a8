package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.User.act;
import static dev.diorama.editor.ui.User.ask;
import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.SHIFT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Progress;
import dev.diorama.assets.TestModels;
import dev.diorama.assets.builtin.BasicShape;
import dev.diorama.assets.material.Material;
import dev.diorama.assets.mesh.Bounds;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.LibraryModel;
import dev.diorama.editor.document.Look;
import dev.diorama.editor.document.Selection;
import dev.diorama.editor.document.SlotLook;
import dev.diorama.editor.document.State;
import dev.diorama.editor.feature.scatter.ScatterLayout;
import dev.diorama.editor.feature.scatter.Scattering;
import dev.diorama.editor.project.ProjectFile;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The panels' part in placing, in a real window. */
class ArrangingTest {
  @TempDir Path folder;

  /** cube_0001 at x = 1 and cube_0002 at x = 3. */
  private User openCubes() throws TimeoutException {
    State shapes = Scenes.withShapes();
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
          assertThat(List.of(user.text("#position-x"), user.text("#position-y")))
              .containsExactly("", "0"));
      user.clicks(user.find("#position-x"));
      user.enters("*=2,5");
      user.sees(() -> assertThat(xs(user)).containsExactly(2.5, 7.5));
      user.presses(SHIFT, KeyCode.R);
      user.sees(() -> assertThat(xs(user)).containsExactly(6.25, 18.75));

      user.runs("align lowest x");
      user.sees(() -> assertThat(user.text("#position-x")).isEqualTo("6.25"));
      user.presses(CONTROL, KeyCode.F2);
      user.enters("crate-#");
      seesNames(user, "crate-1", "crate-2");

      user.presses(CONTROL, KeyCode.DIGIT4);
      user.clicks(user.find("#history", "Start"));
      user.seesTitle("level - Diorama");
      seesNames(user, "cube_0001", "cube_0002");
    }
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
      user.reads("reach all 2 instances, and cube in the library");
      user.focuses("#material-roughness");
      user.enters("0.25");
      user.sees(() -> assertThat(roughnesses(user)).containsExactly(0.25f, 0.25f));
      act(user.button("Make own copy")::fire);
      user.reads("reach only what is selected");
      user.focuses("#material-roughness");
      user.enters("+=0.5");
      user.sees(() -> assertThat(roughnesses(user)).containsExactly(0.25f, 0.75f));
    }
  }

  @Test
  void imagesDroppedOnAModelBecomeAGalleryThatStaysEditableAndMapsOfferAMaterial()
      throws Exception {
    try (User user = open(Scenes.withShapes().document())) {
      user.dropsFiles(
          user.find("#models", "quad"),
          Fixtures.png(folder.resolve("b10.png"), 1),
          Fixtures.png(folder.resolve("b9.png"), 2));
      user.reads("2 pictures on quad");
      user.presses(KeyCode.ENTER);
      seesNames(user, "gallery_0001", "b9", "b10");
      user.focuses("#scatter-step-x");
      user.enters("7");
      user.sees(() ->
          assertThat(
                  user.editor()
                      .session()
                      .world()
                      .extent(user.editor().selection().active())
                      .size()
                      .x)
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
  void aGalleryShowsItsPicturesOnAnyPartOfAPrefabAndChangesItsLayoutInPlace() throws Exception {
    State stand =
        Scenes.send(
            Scenes.withShapes(),
            "{'do': 'place', 'model': 'cube', 'name': 'foot'}",
            "{'do': 'place', 'model': 'quad', 'name': 'canvas', 'position': [0, 1, 0]}",
            "{'do': 'make-prefab', 'nodes': ['foot', 'canvas'], 'name': 'stand'}",
            "{'do': 'delete', 'nodes': 'selection'}");
    try (User user = open(stand.document())) {
      user.dropsFiles(
          user.find("#models", "stand"),
          IntStream.range(0, 4)
              .mapToObj(i -> Fixtures.png(folder.resolve(i + ".png"), i))
              .toArray(Path[]::new));
      user.chooses("#new-gallery-slot", "canvas: quad");
      user.presses(KeyCode.ENTER);
      user.reads("8 instances");
      Document document = ask(user.editor()::document);
      assertThat(Scenes.nodes(document, "canvas").map(node -> document.look(node).slot(0).image()))
          .containsExactly(0, 1, 2, 3);
      assertThat(Scenes.nodes(document, "foot").mapToObj(document::look))
          .hasSize(4)
          .allMatch(Look::isPlain);

      user.chooses("#gallery-layout", "Line");
      user.sees(() -> {
        Bounds origins =
            user.editor().session().world().origins(Scenes.nodes(user.editor().document(), "\\d"));
        assertThat(origins.size().z).isZero();
        assertThat(origins.centre().length()).isLessThan(1e-6);
      });
    }
  }

  @Test
  void aDroppedMaterialKeepsTheTilingAndAJoinedProjectItsLibrary() throws Exception {
    Path other = folder.resolve("other.diorama");
    ProjectFile.write(
        Scenes.send(
                Scenes.withShapes(),
                "{'do': 'place', 'model': 'sphere'}",
                "{'do': 'make-prefab', 'nodes': 'selection', 'name': 'ball'}")
            .document(),
        other,
        Progress.NONE);
    try (User user = openCubes()) {
      user.sends("{'do': 'set', 'nodes': ['cube_0001'], 'field': 'tiling', 'value': [4, 2]}");
      user.clicks(user.find("#materials-tab"));
      user.drags(user.find("#materials", "ground"), user.onScreen(new Vector3d(1, 1, 0)));
      user.sees(() -> {
        Document document = user.editor().history().committed();
        SlotLook look = document.look(Scenes.node(document, "cube_0001")).slot(0);
        assertThat(look.material()).isNotNegative();
        assertThat(look.tiling()).isEqualTo(new Vector2d(4, 2));
      });

      user.runs("join");
      user.answersDialog("Join", other);
      user.reads("Joined other.diorama");
      user.reads("3 instances");
      assertThat(ask(user.editor()::document).library().models())
          .map(LibraryModel::name)
          .containsOnlyOnce("cube", "ball");
    }
  }

  @Test
  void whatIsCopiedInOneWindowIsPastedWholeInAnotherWhichKeepsTheLayoutAndTheTheme()
      throws Exception {
    try (User user = openCubes()) {
      user.presses(CONTROL, KeyCode.A);
      user.presses(CONTROL, KeyCode.C);
      user.presses(CONTROL, KeyCode.V);
      seesNames(user, "cube_0001", "cube_0002", "cube_0003", "cube_0004");
      user.sends(
          "{'do': 'make-prefab', 'nodes': ['cube_0003', 'cube_0004'], 'name': 'pair'}",
          "{'do': 'scatter', 'name': 'ring', 'models': 'pair', 'layout': {'type': 'ring', 'radius': 9, 'count': 3}}",
          "{'do': 'select', 'nodes': ['cube_0001', 'ring']}");
      user.sees(() -> assertThat(Clipboard.getSystemClipboard().hasFiles()).isTrue());
      act(() -> Clipboard.getSystemClipboard().clear());
      user.presses(CONTROL, KeyCode.C);
      user.sees(() -> assertThat(Clipboard.getSystemClipboard().hasFiles()).isTrue());
      user.presses(CONTROL, KeyCode.DIGIT1);
      user.runs("light theme");
      user.presses(CONTROL, KeyCode.S);
      user.seesTitle("level - Diorama");
    }
    try (User user = open(Document.empty())) {
      user.presses(CONTROL, KeyCode.V);
      user.reads("7 instances");
      Document pasted = ask(user.editor()::document);
      assertThat(pasted.library().models())
          .filteredOn(LibraryModel::isPrefab)
          .map(LibraryModel::name)
          .containsExactly("pair");
      assertThat(Scattering.COMPONENT.get(pasted, Scenes.node(pasted, "ring.*")).layout())
          .isEqualTo(new ScatterLayout.Ring(9, 3));

      File model = Fixtures.model(folder.resolve("ball.glb"), BasicShape.SPHERE).toFile();
      act(() ->
          Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.FILES, List.of(model))));
      user.presses(CONTROL, KeyCode.V);
      user.reads("8 instances");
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
          .doesNotHaveDuplicates()
          .as("Ctrl is written as Shortcut, so that it is Cmd on a Mac")
          .noneMatch(key -> key.getName().matches(".*(Ctrl|Meta)\\+.*"));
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
      XDisplay.eventually(() -> assertThat(folder.resolve("part.glb")).exists());
      assertThat(TestModels.json(folder.resolve("part.glb")).get("nodes").elements()).hasSize(1);
    }
  }
}
