package dev.diorama.editor.ui.files;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.State;
import dev.diorama.editor.feature.library.FileType;
import dev.diorama.editor.feature.library.ReplaceTexture;
import dev.diorama.editor.feature.lighting.ImportEnvironment;
import dev.diorama.editor.project.Git;
import dev.diorama.editor.project.Join;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.project.Settings;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.library.LibraryPanel;
import dev.diorama.editor.workspace.Opening;
import dev.diorama.editor.workspace.Workspace;
import dev.diorama.editor.workspace.script.ExportTable;
import dev.diorama.editor.workspace.script.ScriptHost;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import org.kordamp.ikonli.feather.Feather;

/** The File menu's actions, and files that are dropped on the window. */
public final class FileActions {
  private final WindowContext context;
  private final Workspace workspace;
  private final Opening opening;
  private final FileDialogs dialogs;
  private final ImportFlow importing;
  private final ExportFlow exporting;
  private final ScriptFlow scripts;

  public FileActions(
      WindowContext context, FileDialogs dialogs, LibraryPanel library, Consumer<URI> browser) {
    this.context = context;
    this.dialogs = dialogs;
    workspace = context.workspace();
    opening = workspace.opening();
    importing = new ImportFlow(context, library);
    exporting = new ExportFlow(context, dialogs, browser);
    scripts = new ScriptFlow(context, dialogs);
  }

  /** Opens what the command line names. Its folders and zips are imported. */
  public void start(List<Path> paths) {
    Map<Boolean, List<Path>> byFolder =
        paths.stream()
            .collect(
                Collectors.partitioningBy(
                    path -> Files.isDirectory(path) || FileType.KIT.matches(path)));
    List<Path> folders = byFolder.getOrDefault(true, List.of());
    List<Path> files = byFolder.getOrDefault(false, List.of());
    Runnable importFolders = () -> importing.start(folders, _ -> {});
    if (files.isEmpty() && !folders.isEmpty()) {
      opening.newScene();
      importFolders.run();
    } else {
      opening.start(files, importFolders);
    }
  }

  /** Opens a project; imports anything else, and passes on the id of a lone model. */
  public void openOrImport(List<Path> dropped, IntConsumer onLoneModel) {
    if (dropped.size() == 1 && FileType.PROJECT.matches(dropped.getFirst())) {
      opening.open(dropped);
    } else if (dropped.size() == 1 && FileType.TABLE.matches(dropped.getFirst())) {
      TableForm.add(context, dropped.getFirst());
    } else {
      importing.start(dropped, onLoneModel);
    }
  }

  /** Lays out a copy of a library model for each of these images. */
  public void gallery(int model, List<Path> images) {
    if (!images.isEmpty()) {
      GalleryForm.ask(context, model, images);
    }
  }

  public void askForGallery(int model) {
    gallery(model, dialogs.openMany("Pictures", FileType.IMAGE));
  }

  public void replaceTexture(int image) {
    dialogs
        .openOne("Replace texture", FileType.IMAGE)
        .ifPresent(file -> workspace.start(new ReplaceTexture(image, file), _ -> {}));
  }

  public Action newScene() {
    return Action.of("New scene", opening::newScene).withKeys("Shortcut+N");
  }

  public Action open() {
    return Action.of("Open…", () -> chooseScene("Open").map(List::of).ifPresent(opening::open))
        .withIcon(Feather.FOLDER)
        .withKeys("Shortcut+O");
  }

  public Action join() {
    return Action.of(
        "Join…",
        () ->
            chooseScene("Join")
                .ifPresent(file ->
                    workspace.start(
                        new Join(file),
                        _ ->
                            context.notices().tell("Joined %s.".formatted(FileNames.name(file))))));
  }

  private Optional<Path> chooseScene(String title) {
    return dialogs.openOne(title, FileType.PROJECT, FileType.MODEL, FileType.IMAGE);
  }

  /** As the list is now. */
  public List<Action> recent() {
    return new Settings(context.project().user())
        .recent().stream()
            .filter(Files::exists)
            .map(file ->
                Action.of(
                    "%s   (%s)".formatted(FileNames.name(file), file.getParent()),
                    () -> opening.open(List.of(file))))
            .toList();
  }

  public Action openSample() {
    return Action.of("Open the sample", opening::openSample);
  }

  public Action recover() {
    return Action.of("Recover unsaved work…", opening::offerLostWork);
  }

  public Action save() {
    return Action.of("Save", () -> workspace.saver().save(() -> {}))
        .withIcon(Feather.SAVE)
        .withKeys("Shortcut+S");
  }

  public Action saveAs() {
    return Action.of("Save as…", () -> workspace.saver().saveAs(() -> {}))
        .withKeys("Shortcut+Shift+S");
  }

  public Action importFiles() {
    return Action.of(
            "Import…",
            () ->
                importing.start(
                    dialogs.openMany(
                        "Import", FileType.MODEL, FileType.IMAGE, FileType.SKY, FileType.KIT),
                    _ -> {}))
        .withIcon(Feather.DOWNLOAD)
        .withKeys("Shortcut+I");
  }

  public Action importFolder() {
    return Action.of(
            "Import folder…",
            () -> importing.start(dialogs.folder("Import folder").stream().toList(), _ -> {}))
        .withIcon(Feather.FOLDER_PLUS)
        .withKeys("Shortcut+Shift+I");
  }

  public Action importPanorama() {
    return Action.of(
        "Import environment…",
        () ->
            dialogs
                .openOne("Import environment", FileType.SKY)
                .ifPresent(file -> workspace.start(new ImportEnvironment(file), _ -> {})));
  }

  public Action addTable() {
    return Action.of(
        "Add a table from CSV…",
        () ->
            dialogs
                .openOne("Add a table", FileType.TABLE)
                .ifPresent(file -> TableForm.add(context, file)));
  }

  public Action exportTable() {
    return Action.of(
            "Export the selection as CSV…",
            () ->
                dialogs.saveAs(
                    "Export as CSV",
                    "",
                    FileType.TABLE.suffixes(),
                    context.sheets(),
                    this::writeTable))
        .enabledWhen(context.editor().hasSelection());
  }

  private void writeTable(Path file) {
    ExportTable export = new ExportTable(file, context.editor().targets());
    State state = context.editor().history().state();
    ScriptHost host = ScriptHost.of(workspace);
    context
        .jobs()
        .write(
            "Writing " + FileNames.name(file),
            _ -> export.write(state, host, context.notices()::warnLater),
            _ -> context.notices().tell("Exported %s.".formatted(file)));
  }

  public Action revert() {
    return Action.of("Revert", opening::askToRevert);
  }

  public Action setUpGit() {
    return Action.of(
        "Set up git",
        () -> {
          Path project =
              context
                  .project()
                  .location()
                  .project()
                  .orElseThrow(() -> new Refusal("Save the project in a git work tree first."));
          context
              .jobs()
              .write(
                  "Setting up git",
                  _ -> Git.setUp(ProjectFile.folderOf(project)),
                  done -> context.sheets().ask("Git is set up", done, Sheets.Choice.CLOSE));
        });
  }

  public Action reload() {
    return Action.of("Reload changed sources", workspace.sources()::reload);
  }

  public Action relink() {
    return Action.of("Relink sources…", workspace.sources()::relink);
  }

  public Action export() {
    return Action.of("Export…", exporting::ask).withIcon(Feather.UPLOAD).withKeys("Shortcut+E");
  }

  public Action exportAgain() {
    return Action.of("Export again", exporting::again).withKeys("Shortcut+Shift+E");
  }

  public List<Action> scripts() {
    return scripts.actions();
  }

  public List<Action> terrain(Runnable frameSelection) {
    TerrainFlow flow = new TerrainFlow(context, dialogs);
    return List.of(flow.add(frameSelection), flow.export());
  }
}
