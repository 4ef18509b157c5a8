package dev.diorama.editor.project;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.export.ExportFormat;
import dev.diorama.editor.feature.preset.Preset;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Where one project's presets write. A project can come from anyone and name any file, so what the
 * user has agreed to is kept among the user's own data.
 */
public final class PresetDestinations {
  private static final String AGREED = "agreed";
  private static final String LAST = "last preset";

  private final Path folder;
  private final Settings store;

  public PresetDestinations(Path project, UserFolders user) {
    folder = ProjectFile.folderOf(project);
    store = Settings.about(folder.resolve(FileNames.name(project)), user.data().resolve("exports"));
  }

  public Path of(Preset preset) {
    try {
      Path file = folder.resolve(preset.path()).normalize();
      if (ExportFormat.of(file).isPresent()) {
        return file;
      }
    } catch (InvalidPathException _) {
      // It is no more use than one with a wrong suffix.
    }
    throw new Refusal(
        "The path of the preset %s is %s, which names no file of a format that can be exported."
            .formatted(preset.name(), preset.path()));
  }

  /** A file as a preset names it. */
  public String pathOf(Path file) {
    Path real = beside(file);
    Path path = Objects.equals(real.getRoot(), folder.getRoot()) ? folder.relativize(real) : real;
    return path.toString().replace(File.separatorChar, '/');
  }

  /**
   * Whether all that an export writes lies in the project's folder or in one of these others, links
   * resolved. A link to another kind of file never does.
   */
  public boolean isWithin(Path file, List<Path> others) {
    List<Path> folders =
        Stream.concat(Stream.of(folder), others.stream().map(PresetDestinations::real)).toList();
    return reached(file)
        .allMatch(place ->
            FileNames.suffix(place).equals(FileNames.suffix(file))
                && folders.stream().anyMatch(place::startsWith));
  }

  public boolean isAgreed(Path file) {
    return reached(file).allMatch(store.paths(AGREED)::contains);
  }

  public void agree(Path file) {
    store.setPaths(AGREED, Stream.concat(store.paths(AGREED).stream(), reached(file)).distinct());
  }

  /** The name of the preset that this user ran last; empty if there is none. */
  public String last() {
    return store.get(LAST);
  }

  public void setLast(String name) {
    store.set(LAST, name);
  }

  /** The file that is really written. */
  public static Path target(Path file) {
    try {
      return real(AtomicFile.followLinks(file));
    } catch (IOException e) {
      throw Refusal.cannot("write", file, e);
    }
  }

  /** If the file is a link, its side files lie beside the link. */
  private static Stream<Path> reached(Path file) {
    return Stream.of(beside(file), target(file));
  }

  private static Path beside(Path file) {
    return real(file.resolveSibling(".")).resolve(FileNames.name(file));
  }

  /** With the links resolved in as much of it as exists. */
  private static Path real(Path path) {
    Path whole = path.toAbsolutePath();
    Path known = whole;
    Path rest = Path.of("");
    while (!Files.exists(known) && known.getParent() != null) {
      rest = Path.of(FileNames.name(known)).resolve(rest);
      known = known.getParent();
    }
    try {
      return known.toRealPath().resolve(rest).normalize();
    } catch (IOException e) {
      throw Refusal.cannot("find", whole, e);
    }
  }
}
