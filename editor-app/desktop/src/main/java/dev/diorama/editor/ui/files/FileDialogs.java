package dev.diorama.editor.ui.files;

import dev.diorama.assets.FileNames;
import dev.diorama.editor.feature.library.FileType;
import dev.diorama.editor.project.Git;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.project.Settings;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.workspace.OpenProject;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;

/** The system's file dialogs. Each kind opens where it was last used. */
public final class FileDialogs {
  private final Window owner;
  private final Supplier<OpenProject> project;

  public FileDialogs(Window owner, Supplier<OpenProject> project) {
    this.owner = owner;
    this.project = project;
  }

  List<Path> openMany(String title, FileType... types) {
    List<File> files = chooser(title, suffixes(types)).showOpenMultipleDialog(owner);
    return rememberFolder(title, files == null ? Stream.empty() : files.stream());
  }

  /** With no types, any file. */
  Optional<Path> openOne(String title, FileType... types) {
    return rememberFolder(
            title, Stream.ofNullable(chooser(title, suffixes(types)).showOpenDialog(owner)))
        .stream()
        .findFirst();
  }

  Optional<Path> folder(String title) {
    DirectoryChooser chooser = new DirectoryChooser();
    chooser.setTitle(title);
    chooser.setInitialDirectory(startingFolder(title).toFile());
    return rememberFolder(title, Stream.ofNullable(chooser.showDialog(owner))).stream().findFirst();
  }

  Optional<Path> save(String title, Path proposal) {
    return save(title, proposal, List.of(FileNames.suffix(proposal)));
  }

  private Optional<Path> save(String title, Path proposal, List<String> suffixes) {
    FileChooser chooser = new FileChooser();
    chooser.setTitle(title);
    Path folder = proposal.getParent();
    chooser.setInitialDirectory(
        (folder != null && Files.isDirectory(folder) ? folder : startingFolder(title)).toFile());
    chooser.setInitialFileName(FileNames.name(proposal));
    List<String> patterns = suffixes.stream().map(suffix -> "*." + suffix).toList();
    chooser
        .getExtensionFilters()
        .add(new FileChooser.ExtensionFilter(String.join(" or ", patterns), patterns));
    return rememberFolder(title, Stream.ofNullable(chooser.showSaveDialog(owner))).stream()
        .findFirst();
  }

  /**
   * Asks for a file with one of these suffixes, and adds the first to a name that has none. It
   * proposes the project's name with an ending.
   */
  void saveAs(
      String title, String ending, List<String> suffixes, Sheets sheets, Consumer<Path> then) {
    String suffix = "." + suffixes.getFirst();
    save(title, propose(title, project.get().location().name() + ending + suffix), suffixes)
        .ifPresent(named -> {
          if (suffixes.contains(FileNames.suffix(named))) {
            then.accept(named);
          } else {
            // The dialog has asked about the name as it was typed, not about this one.
            Path file = named.resolveSibling(FileNames.name(named) + suffix);
            Overwrite.confirm(sheets, file, () -> then.accept(file));
          }
        });
  }

  /** It proposes the text format in a git work tree, and for a project that is already in it. */
  void saveProjectAs(String title, Sheets sheets, Consumer<Path> then) {
    boolean prefersText =
        Git.isInWorkTree(propose(title, "."))
            || project
                .get()
                .location()
                .project()
                .filter(file -> FileNames.suffix(file).equals(ProjectFile.TEXT_SUFFIX))
                .isPresent();
    List<String> suffixes = List.of(ProjectFile.ZIP_SUFFIX, ProjectFile.TEXT_SUFFIX);
    saveAs(title, "", prefersText ? suffixes.reversed() : suffixes, sheets, then);
  }

  /** Beside the open file if it has one, else where this dialog was last used. */
  Path propose(String title, String name) {
    Path file = project.get().location().file();
    return file == null ? startingFolder(title).resolve(name) : file.resolveSibling(name);
  }

  private static Stream<String> suffixes(FileType... types) {
    return Arrays.stream(types).flatMap(type -> type.suffixes().stream());
  }

  private FileChooser chooser(String title, Stream<String> suffixes) {
    FileChooser chooser = new FileChooser();
    chooser.setTitle(title);
    chooser.setInitialDirectory(startingFolder(title).toFile());
    // GTK matches patterns by case, and cameras write .JPG.
    List<String> patterns =
        suffixes
            .flatMap(suffix -> Stream.of("*." + suffix, "*." + suffix.toUpperCase(Locale.ROOT)))
            .toList();
    if (!patterns.isEmpty()) {
      chooser
          .getExtensionFilters()
          .add(new FileChooser.ExtensionFilter("Supported files", patterns));
    }
    chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter("All files", "*"));
    return chooser;
  }

  private Path startingFolder(String title) {
    return new Settings(project.get().user())
        .paths(title).stream()
            .filter(Files::isDirectory)
            .findFirst()
            .orElse(Path.of("").toAbsolutePath());
  }

  private List<Path> rememberFolder(String title, Stream<File> chosen) {
    // With no window manager, nobody else gives the keyboard back.
    owner.requestFocus();
    List<Path> paths = chosen.map(File::toPath).toList();
    if (!paths.isEmpty()) {
      project
          .get()
          .remember(settings ->
              settings.setPaths(title, Stream.ofNullable(paths.getFirst().getParent())));
    }
    return paths;
  }
}
