package dev.diorama.editor.source;

import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.edit.ImageFile;
import dev.diorama.editor.edit.Import;
import dev.diorama.editor.edit.Relink;
import dev.diorama.editor.project.ProjectLocation;
import dev.diorama.editor.project.Settings;
import dev.diorama.editor.project.UserFolders;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The source files that this user has imported or relinked for one document. A project can come
 * from anyone and name any file, so this is kept among the user's own data and never in it. Any
 * thread may call it.
 */
public final class Trust {
  private static final String FILES = "files";

  private final Set<Path> files = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean grown = new AtomicBoolean();

  private Trust() {}

  /** For a document just opened: what was remembered of its project, or what its model read. */
  public static Trust of(ProjectLocation origin, Library library, UserFolders user) {
    Trust trust = new Trust();
    origin
        .project()
        .ifPresentOrElse(
            project -> trust.add(store(project, user).paths(FILES)),
            () -> trust.add(library.sources().stream().map(Source::file).toList()));
    return trust;
  }

  /** Call it after a save. */
  public void remember(ProjectLocation origin, UserFolders user) {
    origin
        .project()
        .ifPresent(project -> store(project, user).setPaths(FILES, files.stream().sorted()));
  }

  private static Settings store(Path project, UserFolders user) {
    return Settings.about(project, user.data().resolve("sources"));
  }

  /** Call it with each import that the user asks for, or agrees to. */
  public void add(Import edit) {
    for (var model : edit.models()) {
      add(model.sources().stream().map(Source::file).toList());
      add(model.imageSources().values().stream().map(Source::file).toList());
    }
    addImages(edit.images());
  }

  public void add(Relink edit) {
    add(edit.moves().values());
    addImages(edit.found().values());
  }

  private void addImages(Collection<ImageFile> images) {
    add(images.stream().map(ImageFile::source).filter(Objects::nonNull).map(Source::file).toList());
  }

  private void add(Collection<Path> more) {
    if (files.addAll(more)) {
      grown.set(true);
    }
  }

  boolean has(Path file) {
    return files.contains(file);
  }

  /** Whether files were added since the last call. */
  boolean hasGrown() {
    return grown.getAndSet(false);
  }

  /** Lets a model read again what it was once allowed to, and nothing else outside its folder. */
  public ReadAccess access() {
    ReadAccess strict = ReadAccess.STRICT;
    return new ReadAccess(List.copyOf(files), strict.permit(), strict.loader());
  }
}
