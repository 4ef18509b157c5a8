package dev.diorama.editor.ui;

import static dev.diorama.editor.ui.XDisplay.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.diorama.assets.Progress;
import dev.diorama.assets.image.Images;
import dev.diorama.assets.image.Pixels;
import dev.diorama.editor.Scenes;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.spatial.Projection;
import dev.diorama.editor.ui.actions.MenuEntry;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.viewport.RenderedFrame;
import dev.diorama.editor.viewport.Viewport;
import dev.diorama.render.Validation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.paint.Color;
import javafx.scene.robot.Robot;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.assertj.core.api.Assertions;
import org.joml.Vector2d;
import org.joml.Vector3dc;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/** A real window, and somebody at its pointer and keyboard who waits to see each result. */
final class User implements AutoCloseable {
  private final Viewport viewport;
  private final UserFolders folders;
  private final FxRobot robot = new FxRobot();
  private final Stage stage;
  private final EditorWindow window;

  User(Path home, Path... files) throws TimeoutException {
    this(Viewport.open(), home, files);
  }

  User(Viewport viewport, Path home, Path... files) throws TimeoutException {
    this.viewport = viewport;
    folders = UserFolders.under(home);
    FxToolkit.registerPrimaryStage();
    stage = ask(Stage::new);
    window = ask(() -> new EditorWindow(stage, viewport, folders, List.of()));
    act(() -> {
      stage.setWidth(1280);
      stage.setHeight(720);
      window.show(List.of(files));
    });
    sees(() -> assertThat(stage.getTitle()).endsWith(" - Diorama"));
    sees(() -> assertThat(stage.isFocused()).isTrue());
  }

  /** Opens a project in {@code folder} that these commands have made of the basic shapes. */
  static User after(Path folder, String... commands) throws TimeoutException {
    Path project = folder.resolve("level.diorama");
    ProjectFile.write(
        Scenes.send(Scenes.withShapes(), commands).document(), project, Progress.NONE);
    return new User(folder.resolve("home"), project);
  }

  static <T> T ask(Supplier<T> question) {
    try {
      return CompletableFuture.supplyAsync(question, Platform::runLater).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof AssertionError failure ? failure : new AssertionError(e);
    }
  }

  static void act(Runnable action) {
    ask(() -> {
      action.run();
      return true;
    });
  }

  /** The check runs on the JavaFX thread. */
  void sees(Runnable check) {
    eventually(() -> act(check));
  }

  void seesTitle(String title) {
    sees(() -> assertThat(stage.getTitle()).isEqualTo(title));
  }

  Editor editor() {
    return window.context().editor();
  }

  WindowContext context() {
    return window.context();
  }

  void resizes(int width, int height) {
    act(() -> {
      stage.setWidth(width);
      stage.setHeight(height);
    });
    sees(() -> assertThat(stage.getScene().getWidth()).isEqualTo(width));
  }

  boolean hasWindow() {
    return stage.isShowing();
  }

  ObservableValue<RenderedFrame> pictures() {
    return window.view().picture();
  }

  /** The finished picture of the document as it is now. */
  RenderedFrame picture() {
    AtomicReference<RenderedFrame> shown = new AtomicReference<>();
    sees(() -> {
      shown.set(window.view().picture().get());
      assertThat(shown.get().complete()).isTrue();
      assertThat(shown.get().request().world()).isSameAs(editor().session().world());
      assertThat(shown.get().request().selection()).isEqualTo(editor().selection());
    });
    return shown.get();
  }

  /** Whether the picture on show, finished or not, is of the document and selection as they are. */
  boolean isUpToDate() {
    var shown = window.view().picture().get().request();
    return shown.world().document().equals(editor().document())
        && shown.selection().equals(editor().selection());
  }

  /** Where on the screen a point of the scene is. */
  Point2D onScreen(Vector3dc point) {
    RenderedFrame picture = picture();
    Vector2d at =
        new Projection(picture.request().settings().camera(), picture.width(), picture.height())
            .project(point);
    return ask(() -> window.view().node().localToScreen(at.x, at.y));
  }

  int colourAt(Point2D onScreen) {
    Color colour = ask(() -> new Robot().getPixelColor(onScreen));
    return Integer.parseInt(colour.toString().substring(2, 8), 16);
  }

  void seesColour(Point2D onScreen, int rgb) {
    eventually(() -> assertThat(colourAt(onScreen)).inHexadecimal().isEqualTo(rgb));
  }

  /** The middle of the node with this id, if it begins with #; else of the one with this text. */
  Point2D find(String query) {
    return find("", query);
  }

  /** The same within a node. */
  Point2D find(String within, String query) {
    AtomicReference<Point2D> middle = new AtomicReference<>();
    sees(() -> {
      Parent root = stage.getScene().getRoot();
      root.applyCss();
      root.layout();
      Node scope = within.isEmpty() ? root : root.lookup(within);
      assertThat(scope).as(within).isNotNull();
      Node node =
          Stream.concat(
                  robot.from(scope).lookup(query).queryAll().stream(),
                  scope.lookupAll(".tile .name").stream()
                      // A tile's name has hair spaces where it may wrap.
                      .filter(name -> ((Label) name).getText().replace("\u200a", "").equals(query)))
              .filter(User::isShown)
              .findFirst()
              .orElseThrow(() -> new AssertionError("nothing shows " + query));
      middle.set(
          node.localToScreen(
              node.getLayoutBounds().getCenterX(), node.getLayoutBounds().getCenterY()));
    });
    return middle.get();
  }

  Button button(String title) {
    return ask(() -> robot.from(stage.getScene().getRoot()).lookup(title).queryButton());
  }

  /** Waits for a label that holds these words. */
  void reads(String words) {
    sees(() ->
        assertThat(robot.from(stage.getScene().getRoot()).lookup(".label").queryAllAs(Label.class))
            .map(Label::getText)
            .anyMatch(text -> text != null && text.contains(words)));
  }

  void clicks(Point2D point) {
    jumpTo(point).press(MouseButton.PRIMARY).release(MouseButton.PRIMARY);
  }

  void clicks(Point2D point, KeyCode held) {
    robot.press(held);
    clicks(point);
    robot.release(held);
  }

  void rightClicks(Point2D point) {
    jumpTo(point).press(MouseButton.SECONDARY).release(MouseButton.SECONDARY);
  }

  void drags(Point2D from, Point2D to) {
    jumpTo(from).press(MouseButton.PRIMARY);
    jumpTo(from.midpoint(to));
    jumpTo(to).release(MouseButton.PRIMARY);
  }

  /** The robot's own moves glide, and each step of a drag costs a frame. */
  FxRobot jumpTo(Point2D point) {
    robot.robotContext().getMouseRobot().move(point);
    return robot;
  }

  void presses(KeyCode... together) {
    robot.push(together);
  }

  /** Types over the text of the field that is about to get the focus, and presses Enter. */
  void enters(String text) {
    sees(() ->
        assertThat(
                stage.getScene().getFocusOwner() instanceof TextField field
                    && field.getSelectedText().equals(field.getText()))
            .as("a field is ready")
            .isTrue());
    robot.targetWindow(stage).write(text, 0).push(KeyCode.ENTER);
  }

  /** Runs the first command that the palette finds for these words. */
  void runs(String words) {
    presses(KeyCode.CONTROL, KeyCode.K);
    find("Commands");
    enters(words);
  }

  /** Applies commands, written as for {@link Scenes#send}. */
  void sends(String... commands) {
    act(() ->
        Stream.of(commands)
            .forEach(command ->
                editor().history().apply(Scenes.change(editor().history().state(), command))));
  }

  /** Chooses from a drop-down list, also one that has scrolled out of sight. */
  @SuppressWarnings("unchecked")
  void chooses(String id, String title) {
    find(id);
    act(() -> {
      ComboBox<Object> box = (ComboBox<Object>) root().lookup(id);
      box.setValue(
          box.getItems().stream()
              .filter(item -> box.getConverter().toString(item).equals(title))
              .findFirst()
              .orElseThrow());
    });
  }

  /** Whether the node with this id is shown. Call it on the JavaFX thread. */
  boolean shows(String id) {
    return root().lookupAll(id).stream().anyMatch(User::isShown);
  }

  static boolean isShown(Node node) {
    return Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible);
  }

  /** The text of a field. Call it on the JavaFX thread. */
  String text(String id) {
    return ((TextInputControl) root().lookup(id)).getText();
  }

  /** Goes to a field as Tab would, also one that has scrolled out of sight. */
  void focuses(String id) {
    find(id);
    act(() -> {
      TextField field = (TextField) root().lookup(id);
      field.requestFocus();
      field.selectAll();
    });
  }

  Parent root() {
    return stage.getScene().getRoot();
  }

  List<MenuEntry> commands() {
    return window.commands();
  }

  void dropsFiles(Point2D onScreen, Path... paths) {
    act(() -> window.drop(List.of(paths), root().screenToLocal(onScreen)));
  }

  void answersDialog(String title, Path file) {
    XDisplay.answerDialog(title, file);
    sees(() -> assertThat(stage.isFocused()).isTrue());
  }

  /** As the desktop hands over files that are dropped beside the viewport. */
  void dropsFiles(Path... paths) {
    act(() -> window.drop(List.of(paths), new Point2D(5, 100)));
  }

  @Override
  public void close() {
    act(stage::hide);
    window.secureWork();
    viewport.close();
    WaitForAsyncUtils.waitForFxEvents();
    hasMetNoFault();
  }

  /** Neither a message of Vulkan's validation, nor an error in the log. */
  void hasMetNoFault() {
    assertThat(Validation.takeMessages()).isEmpty();
    assertThat(Stream.ofNullable(folders.logs().toFile().listFiles()).flatMap(Stream::of))
        .map(log -> Assertions.contentOf(log, StandardCharsets.UTF_8))
        .isEmpty();
  }

  /** Keeps a key down until a check passes. */
  void holds(KeyCode key, Runnable check) {
    robot.press(key);
    try {
      sees(check);
    } finally {
      robot.release(key);
    }
  }

  /**
   * Saves a picture of the screen in the folder that the property {@code shots} names, if it names
   * one.
   */
  void shoots(String name) throws IOException {
    String folder = System.getProperty("shots");
    if (folder != null) {
      robot.sleep(2500);
      WritableImage screen =
          ask(() -> new Robot().getScreenCapture(null, Screen.getPrimary().getBounds()));
      int width = (int) screen.getWidth();
      byte[] bytes = new byte[4 * width * (int) screen.getHeight()];
      screen
          .getPixelReader()
          .getPixels(
              0,
              0,
              width,
              (int) screen.getHeight(),
              PixelFormat.getByteBgraInstance(),
              bytes,
              0,
              4 * width);
      for (int at = 0; at < bytes.length; at += 4) {
        byte blue = bytes[at];
        bytes[at] = bytes[at + 2];
        bytes[at + 2] = blue;
      }
      Files.write(
          Path.of(folder, name + ".png"),
          Images.encodePng(new Pixels(width, (int) screen.getHeight(), bytes)).toArray());
    }
  }

  /** Waits until the last undo step has this name. */
  void hasDone(String step) {
    sees(() -> assertThat(editor().history().labels()).endsWith(step));
  }

  /** Finds an item through the library's search, and clicks it. */
  void picks(String grid, String name) {
    act(() -> ((TextField) root().lookup("#library-search")).setText(name));
    clicks(find(grid, name));
    act(() -> ((TextField) root().lookup("#library-search")).clear());
  }

  /** Ticks a check box, also one that has scrolled out of sight. */
  void ticks(String id) {
    find(id);
    act(() -> {
      CheckBox box = (CheckBox) root().lookup(id);
      if (!box.isSelected()) {
        box.fire();
      }
    });
  }

  /** Types a transform such as G, X, 2.5 and Enter, and waits for its undo step. */
  void transforms(String key, String axis, String amount) {
    int steps = ask(() -> editor().history().labels().size());
    XDisplay.xdotool("key", key, axis, "type", "--", amount);
    XDisplay.xdotool("key", "Return");
    sees(() -> assertThat(editor().history().labels()).hasSize(steps + 1));
  }
}
