package dev.diorama.editor.ui;

import dev.diorama.editor.project.FileType;
import dev.diorama.editor.project.Settings;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.trouble.ErrorReporter;
import dev.diorama.editor.ui.commands.MenuEntry;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.SavedProperties;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.files.FileCommands;
import dev.diorama.editor.ui.files.PictureSaver;
import dev.diorama.editor.ui.files.Project;
import dev.diorama.editor.ui.history.HistoryPanel;
import dev.diorama.editor.ui.inspector.InspectorPanel;
import dev.diorama.editor.ui.library.LibraryPanel;
import dev.diorama.editor.ui.library.TexturePreviews;
import dev.diorama.editor.ui.motion.Playback;
import dev.diorama.editor.ui.motion.TimelineBar;
import dev.diorama.editor.ui.status.StatusBar;
import dev.diorama.editor.ui.tools.ToolCommands;
import dev.diorama.editor.ui.tree.TreePanel;
import dev.diorama.editor.ui.view.ViewPanel;
import dev.diorama.editor.viewport.Viewport;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/** Puts the panels, the menus and the files together in a stage. */
public final class EditorWindow {
  private final Stage stage;
  private final WindowContext desk = WindowContext.create(this::focusViewport);
  private final Menus menus = new Menus();
  private final Playback playback = new Playback(desk);
  private final ViewPanel view;

  private final Project project;
  private final FileCommands files;

  private final LibraryPanel library;
  private final Theme theme;

  /** {@code allowed} are the folders that any model may read. */
  public EditorWindow(Stage stage, Viewport viewport, UserFolders user, List<Path> allowed) {
    this.stage = stage;
    Thread.setDefaultUncaughtExceptionHandler(new Failures(desk, new ErrorReporter(user.logs())));
    SavedProperties remembered = new SavedProperties(new Settings(user), desk.notices());
    theme = new Theme(remembered);
    view = new ViewPanel(desk, viewport, playback);
    ToolCommands tools = new ToolCommands(desk, view.tooling(), remembered);
    TreePanel tree = new TreePanel(desk);
    project = new Project(desk, user, remembered, view.picture());
    TexturePreviews previews = new TexturePreviews(viewport);
    library =
        new LibraryPanel(
            desk,
            viewport,
            previews,
            remembered,
            this::place,
            this::askForGallery,
            this::replaceTexture);
    files = new FileCommands(desk, stage, project, library, allowed);

    InspectorPanel inspector = new InspectorPanel(desk, previews, library, files.importPanorama());

    Docks docks =
        new Docks(
            remembered,
            new TimelineBar(desk, playback).under(tools.around(desk.notices().over(view.node()))),
            tree.node(),
            new HistoryPanel(desk.editor()).node(),
            inspector.node(),
            library.node());
    BorderPane frame = new BorderPane(docks.node());
    Action quit = Action.of("Quit", this::quit).withKeys("Shortcut+Q");
    TopBar bar = new TopBar(desk, menus, files, tree, view);
    bar.addFileMenu(new PictureSaver(desk, stage, project, viewport, view::asked).action(), quit);
    bar.addEditingMenus(library, user);
    bar.addViewportMenus(tools, playback);
    bar.addWindowMenus(docks, theme);
    frame.setTop(bar.node());
    frame.setBottom(new StatusBar(desk, view.tooling().hint(), viewport.device()).node());
    desk.sheets().cover(frame);
    StackPane root = new StackPane(frame, desk.sheets().layer());
    root.addEventHandler(KeyEvent.KEY_PRESSED, event -> menus.onKey(event, desk));
    desk.carry().install(root);
    acceptFiles(frame);
    furnish(root);
  }

  private void acceptFiles(Node target) {
    target.setOnDragOver(event -> {
      if (event.getDragboard().hasFiles()) {
        event.acceptTransferModes(TransferMode.COPY);
      }
    });
    target.setOnDragDropped(event -> {
      drop(
          event.getDragboard().getFiles().stream().map(File::toPath).toList(),
          new Point2D(event.getSceneX(), event.getSceneY()));
      event.setDropCompleted(true);
    });
  }

  /**
   * Takes files that are dropped at a point. A lone model that lands in the viewport is placed, and
   * images that land on a library model become a gallery of it.
   */
  void drop(List<Path> paths, Point2D at) {
    library
        .modelAt(at)
        .filter(_ -> paths.stream().allMatch(FileType.IMAGE::matches))
        .ifPresentOrElse(
            model -> files.gallery(model, paths),
            () -> files.take(paths, model -> view.drops().place(model, at)));
  }

  private void furnish(Parent root) {
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();

    double width = Math.min(screen.getWidth(), Math.clamp(0.85 * screen.getWidth(), 1280, 1920));
    double height = Math.min(screen.getHeight(), Math.clamp(0.85 * screen.getHeight(), 720, 1200));
    Scene scene = new Scene(root);
    theme.dress(scene);
    stage.setScene(scene);
    // These count the window manager's frame in, so the title bar stays on a small screen.
    stage.setWidth(width);
    stage.setHeight(height);
    stage.setX(screen.getMinX() + (screen.getWidth() - width) / 2);
    stage.setY(screen.getMinY() + (screen.getHeight() - height) / 2);
    stage.setMinWidth(Math.min(900, width));
    stage.setMinHeight(Math.min(520, height));
    stage.getIcons().add(Theme.icon());
    stage.titleProperty().bind(project.title());
    stage.setOnCloseRequest(event -> {
      event.consume();
      quit();
    });
    stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, _ -> files.close());
    stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, _ -> playback.stop());
  }

  /** Shows the window, and opens these files in it. */
  public void show(List<Path> paths) {
    stage.show();
    stage.requestFocus();
    focusViewport();
    files.start(paths);
    if (!UserFolders.isWritable(UserFolders.cache())) {
      desk.notices()
          .warn(
              List.of(
                  "Nothing can be cached, so scenes open more slowly. Make %s writable."
                      .formatted(UserFolders.cache())));
    }
  }

  /** Writes any unsaved work that is still waiting to be kept. Any thread may call it. */
  void secureWork() {
    project.close();
  }

  List<MenuEntry> commands() {
    return menus.commands();
  }

  WindowContext desk() {
    return desk;
  }

  ViewPanel view() {
    return view;
  }

  private void quit() {
    desk.focusViewport().run();
    if (!desk.sheets().layer().isVisible()) {
      files.beforeClosing(stage::hide);
    }
  }

  private void place(int model) {
    view.drops().place(model);
    focusViewport();
  }

  private void askForGallery(int model) {
    files.askForGallery(model);
  }

  private void replaceTexture(int image) {
    files.replaceTexture(image);
  }

  private void focusViewport() {
    view.node().requestFocus();
  }
}
