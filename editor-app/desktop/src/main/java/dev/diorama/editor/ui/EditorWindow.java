package dev.diorama.editor.ui;

import dev.diorama.editor.diagnostics.ErrorReporter;
import dev.diorama.editor.feature.library.FileType;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.ui.actions.BakeActions;
import dev.diorama.editor.ui.actions.MenuEntry;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.BackgroundWork;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.LibraryDrag;
import dev.diorama.editor.ui.common.Notices;
import dev.diorama.editor.ui.common.SavedProperties;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.files.FileActions;
import dev.diorama.editor.ui.files.FileDialogs;
import dev.diorama.editor.ui.files.PictureSaver;
import dev.diorama.editor.ui.files.SheetQuestions;
import dev.diorama.editor.ui.history.HistoryPanel;
import dev.diorama.editor.ui.inspector.InspectorPanel;
import dev.diorama.editor.ui.library.LibraryPanel;
import dev.diorama.editor.ui.library.TextureThumbnails;
import dev.diorama.editor.ui.motion.Playback;
import dev.diorama.editor.ui.motion.TimelineBar;
import dev.diorama.editor.ui.status.StatusBar;
import dev.diorama.editor.ui.tools.ToolActions;
import dev.diorama.editor.ui.tree.TreePanel;
import dev.diorama.editor.ui.view.SplitView;
import dev.diorama.editor.ui.view.ViewPanel;
import dev.diorama.editor.viewport.Viewport;
import dev.diorama.editor.workspace.Frontend;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import javafx.application.Platform;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/** Puts the panels, the menus and the files together in a stage. */
public final class EditorWindow {
  private final Stage stage;
  private final WindowContext context;
  private final Menus menus = new Menus();
  private final Playback playback;
  private final ViewPanel view;
  private final FileActions files;
  private final LibraryPanel library;
  private final Theme theme;

  /** {@code allowed} are the folders that any model may read. */
  public EditorWindow(Stage stage, Viewport viewport, UserFolders user, List<Path> allowed) {
    this.stage = stage;
    FileDialogs dialogs = new FileDialogs(stage, () -> context().project());
    context = openWorkspace(user, dialogs, allowed);
    SavedProperties saved = new SavedProperties(context.project(), context.notices());
    theme = new Theme(saved);
    playback = new Playback(context);
    view = new ViewPanel(context, viewport, playback, null);
    SplitView split = new SplitView(context, view, playback);
    stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, _ -> split.close());
    ToolActions tools = new ToolActions(context, view.toolBinding(), saved);
    BakeActions baking = new BakeActions(context);
    TreePanel tree = new TreePanel(context);
    HistoryPanel history = new HistoryPanel(context);
    TextureThumbnails thumbnails = new TextureThumbnails(viewport);
    library =
        new LibraryPanel(
            context,
            viewport,
            thumbnails,
            saved,
            this::place,
            view.drops()::place,
            this::askForGallery,
            this::replaceTexture);
    files = new FileActions(context, dialogs, library, Diorama::browse);
    InspectorPanel inspector =
        new InspectorPanel(
            context,
            thumbnails,
            library,
            files.importPanorama(),
            baking,
            view.frameAction()::run,
            saved);

    Docks docks =
        new Docks(
            saved,
            new TimelineBar(context, playback)
                .under(tools.around(context.notices().over(split.node()))),
            tree.node(),
            history.node(),
            inspector.node(),
            library.node());
    BorderPane frame = new BorderPane(docks.node());
    Action quit = Action.of("Quit", this::quit).withKeys("Shortcut+Q");
    TopBar bar = new TopBar(context, menus, files, tree, view);
    bar.addFileMenu(new PictureSaver(context, dialogs, viewport, view::requested).action(), quit);
    bar.addEditingMenus(library, history);
    bar.addViewportMenus(tools, baking, playback);
    bar.addWindowMenus(docks, theme, split);
    frame.setTop(bar.node());
    frame.setBottom(new StatusBar(context, view.toolBinding().hint(), viewport.device()).node());
    context.sheets().cover(frame);
    StackPane root = new StackPane(frame, context.sheets().layer());
    root.addEventHandler(KeyEvent.KEY_PRESSED, event -> menus.onKey(event, context));
    context.libraryDrag().install(root);
    acceptFiles(frame);
    setUpStage(root);
    WindowBounds.remember(stage, saved);
  }

  /** Makes the workspace, with this window as its frontend. */
  private WindowContext openWorkspace(UserFolders user, FileDialogs dialogs, List<Path> allowed) {
    Sheets sheets = new Sheets(this::focusViewport);
    Notices notices = new Notices(sheets);
    NoticeMessages messages =
        new NoticeMessages(
            notices, new ErrorReporter(user.logs()), () -> context().editor().history());
    Thread.setDefaultUncaughtExceptionHandler(messages);
    Frontend frontend =
        new Frontend(
            new SheetQuestions(sheets, dialogs, allowed),
            messages,
            Platform::runLater,
            BackgroundWork.THREADS,
            true);
    Editor editor = new Editor(user, frontend, sheets, notices);
    editor.onSave(messages::retractFailedSave);
    editor.onOpen(_ -> focusViewport());
    return new WindowContext(editor, sheets, notices, new LibraryDrag(), this::focusViewport);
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
            () -> files.openOrImport(paths, model -> view.drops().place(model, at)));
  }

  private void setUpStage(Parent root) {
    Scene scene = new Scene(root);
    theme.applyTo(scene);
    stage.setScene(scene);
    stage.getIcons().add(Theme.icon());
    stage.titleProperty().bind(new WindowTitle(context.editor(), view.picture()).text());
    stage.setOnCloseRequest(event -> {
      event.consume();
      quit();
    });
    stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, _ -> context.workspace().sources().close());
    stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, _ -> playback.stop());
  }

  /** Shows the window, and opens these files in it. */
  public void show(List<Path> paths) {
    // They are read in the background while the window is styled and laid out.
    files.start(paths);
    stage.show();
    stage.requestFocus();
    focusViewport();
    if (!UserFolders.isWritable(UserFolders.cache())) {
      context
          .notices()
          .warn(
              "Nothing can be cached, so scenes open more slowly. Make %s writable."
                  .formatted(UserFolders.cache()));
    }
  }

  /** Writes any unsaved work that is still waiting to be kept. Any thread may call it. */
  void secureWork() {
    context.project().close();
  }

  List<MenuEntry> commands() {
    return menus.commands();
  }

  WindowContext context() {
    return context;
  }

  ViewPanel view() {
    return view;
  }

  private void quit() {
    context.focusViewport().run();
    if (!context.sheets().layer().isVisible()) {
      context.workspace().saver().beforeClosing(stage::hide);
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
