package dev.diorama.editor.workspace;

import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.project.PresetDestinations;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.project.ProjectLocation;
import dev.diorama.editor.project.Settings;
import dev.diorama.editor.project.UserFolders;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The source files that one document may read without asking: those that this user has imported or
 * relinked for it, and those in its project's folder. A project can come from anyone and name any
 * file, so this is kept among the user's own data and never in it. Any thread may call it.
 */
public final class Trust {
  private static final String FILES = "files";

  private final Set<Path> files = ConcurrentHashMap.newKeySet();

  private Trust() {}

  /**
   * For a document just opened. A model's sources are those that it was allowed to read.
   *
   * @param allowed folders that the user has named
   */
  static Trust of(ProjectLocation location, Library library, List<Path> allowed, UserFolders user) {
    Trust trust = new Trust();
    List<Path> named = library.sources().stream().map(Source::file).toList();
    if (location.project().isEmpty() || named.isEmpty()) {
      trust.add(named);
      return trust;
    }
    Path project = location.project().get();
    List<Path> folders =
        Stream.concat(
                Stream.of(ProjectFile.folderOf(project)),
                allowed.stream().map(PresetDestinations::target))
            .toList();
    trust.add(store(project, user).paths(FILES));
    trust.add(
        named.stream()
            .filter(file -> folders.stream().anyMatch(folder -> isInside(file, folder)))
            .toList());
    return trust;
  }

  private static boolean isInside(Path file, Path folder) {
    return file.startsWith(folder) && PresetDestinations.target(file).startsWith(folder);
  }

  /** Call it after a save. A project with all its sources in its own folder needs no record. */
  void remember(Path project, UserFolders user) {
    Path folder = ProjectFile.folderOf(project);
    if (!files.stream().allMatch(file -> isInside(file, folder))) {
      store(project, user).setPaths(FILES, files.stream().sorted());
    }
  }

  private static Settings store(Path project, UserFolders user) {
    return Settings.about(project, user.data().resolve("sources"));
  }

  /** Call it with the files of each import that the user asks for. It says whether any was new. */
  public boolean add(Collection<Path> more) {
    return files.addAll(more);
  }

  public boolean has(Path file) {
    return files.contains(file);
  }

  /** Lets a model read again what it was once allowed to. */
  public ReadAccess widen(ReadAccess access) {
    return new ReadAccess(
        Stream.concat(access.folders().stream(), files.stream()).toList(),
        access.permit(),
        access.loader());
  }
}
