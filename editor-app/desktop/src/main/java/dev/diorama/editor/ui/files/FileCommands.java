package dev.diorama.editor.ui.files;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.edit.SetPanorama;
import dev.diorama.editor.project.FileType;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.ui.library.LibraryPanel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.stage.Window;
import org.kordamp.ikonli.feather.Feather;

/** The File menu's commands, and files that are dropped on the window. */
public final class FileCommands implements AutoCloseable {
  private static final String PANORAMA = "hdr";

  private final WindowContext desk;
  private final Project project;
  private final Choosers choosers;
  private final Sources sources;
  private final Saver saver;
  private final Opening opening;
  private final Importing importing;
  private final Exporting exporting;

  /** {@code allowed} are the folders that any model may read. */
  public FileCommands(
      WindowContext desk,
      Window window,
      Project project,
      LibraryPanel library,
      List<Path> allowed) {
    this.desk = desk;
    this.project = project;
    Supplier<ReadAccess> access = () -> ReadPermissions.asking(desk.sheets(), allowed);
    choosers = new Choosers(window, project);
    sources = new Sources(desk, project, choosers);
    Exports exports = new Exports(desk, project);
    saver = new Saver(desk, project, choosers, sources, exports);
    opening = new Opening(desk, project, saver, sources, access);
    importing = new Importing(desk, sources, access, library);
    exporting = new Exporting(desk, project, choosers, saver, exports);
  }

  /** Opens what the command line names. Its folders are imported. */
  public void start(List<Path> paths) {
    Map<Boolean, List<Path>> byFolder =
        paths.stream().collect(Collectors.partitioningBy(Files::isDirectory));
    List<Path> folders = byFolder.getOrDefault(true, List.of());
    List<Path> files = byFolder.getOrDefault(false, List.of());
    Runnable importFolders = () -> importing.read(folders, _ -> {});
    if (files.isEmpty() && !folders.isEmpty()) {
      opening.newScene();
      importFolders.run();
    } else {
      opening.start(files, importFolders);
    }
  }

  /** Opens a project; imports anything else, and hands on the id of a lone model. */
  public void take(List<Path> dropped, IntConsumer onLoneModel) {
    if (dropped.size() == 1 && FileType.PROJECT.matches(dropped.getFirst())) {
      opening.open(dropped);
    } else if (dropped.size() == 1 && FileNames.suffix(dropped.getFirst()).equals(PANORAMA)) {
      usePanorama(dropped.getFirst());
    } else {
      importing.read(dropped, onLoneModel);
    }
  }

  /** Lays out a copy of a library model for each of these images, or of those in these folders. */
  public void gallery(int model, List<Path> images) {
    importing.gallery(model, images);
  }

  public void askForGallery(int model) {
    gallery(model, choosers.openMany("Pictures", FileType.IMAGE));
  }

  public void replaceTexture(int image) {
    choosers
        .openOne("Replace texture", FileType.IMAGE)
        .ifPresent(file -> importing.replace(image, file));
  }

  /** Goes on once nothing is being written, and the work is saved or given up. */
  public void beforeClosing(Runnable then) {
    saver.beforeLeaving(() -> {
      desk.jobs().cancelReading();
      project.recovery().forget();
      then.run();
    });
  }

  public Action newScene() {
    return Action.of("New scene", opening::newScene).withKeys("Shortcut+N");
  }

  public Action open() {
    return Action.of(
            "Open…",
            () ->
                choosers.openOne("Open", FileType.values()).map(List::of).ifPresent(opening::open))
        .withIcon(Feather.FOLDER)
        .withKeys("Shortcut+O");
  }

  /** As the list is now. */
  public List<Action> recent() {
    return project.settings().recent().stream()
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
    return Action.of("Save", () -> saver.save(() -> {}))
        .withIcon(Feather.SAVE)
        .withKeys("Shortcut+S");
  }

  public Action saveAs() {
    return Action.of("Save as…", () -> saver.saveAs(() -> {})).withKeys("Shortcut+Shift+S");
  }

  public Action importFiles() {
    return Action.of(
            "Import…",
            () ->
                importing.read(
                    choosers.openMany("Import", FileType.MODEL, FileType.IMAGE), _ -> {}))
        .withIcon(Feather.DOWNLOAD)
        .withKeys("Shortcut+I");
  }

  public Action importFolder() {
    return Action.of(
            "Import folder…",
            () -> importing.read(choosers.folder("Import folder").stream().toList(), _ -> {}))
        .withIcon(Feather.FOLDER_PLUS)
        .withKeys("Shortcut+Shift+I");
  }

  public Action importPanorama() {
    return Action.of(
        "Import environment (.hdr)…",
        () ->
            choosers
                .openOne("Import environment", Stream.of(PANORAMA))
                .ifPresent(this::usePanorama));
  }

  private void usePanorama(Path file) {
    desk.jobs()
        .read("Reading " + FileNames.name(file), _ -> SetPanorama.of(file), desk.editor()::apply);
  }

  public Action relink() {
    return Action.of("Relink sources…", sources::relink);
  }

  public Action export() {
    return Action.of("Export…", exporting::ask).withIcon(Feather.UPLOAD).withKeys("Shortcut+E");
  }

  public Action exportAgain() {
    return Action.of("Export again", exporting::again).withKeys("Shortcut+Shift+E");
  }

  @Override
  public void close() {
    sources.close();
  }
}
