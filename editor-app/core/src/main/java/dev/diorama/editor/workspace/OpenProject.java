package dev.diorama.editor.workspace;

import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.project.ProjectLocation;
import dev.diorama.editor.project.Recovery;
import dev.diorama.editor.project.Settings;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.tool.EditSession;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Which file the open document belongs to, and whether it is saved. In a window, unsaved work is
 * kept safe from a crash.
 */
public final class OpenProject implements AutoCloseable {
  private final EditSession session;
  private final Frontend frontend;
  private final UserFolders user;
  private final Recovery recovery;
  private ProjectLocation location = ProjectLocation.untitled("Untitled");
  private List<Path> inputs = List.of();
  private @Nullable Document saved;

  /** The saved document, with the sources that have been reloaded since and no other change. */
  private @Nullable Document refreshed;

  private List<String> warnings = List.of();
  private boolean isPartial;
  private boolean hasBegun;
  private boolean hasWarned;

  OpenProject(EditSession session, Frontend frontend, UserFolders user) {
    this.session = session;
    this.frontend = frontend;
    this.user = user;
    recovery = new Recovery(user, frontend::warnLater);
    saved = document();
  }

  public ProjectLocation location() {
    return location;
  }

  public UserFolders user() {
    return user;
  }

  /** The files that the document was opened from. */
  public List<Path> inputs() {
    return inputs;
  }

  /** What was wrong with those files. */
  public List<String> warnings() {
    return warnings;
  }

  /** Whether any document has been opened yet. */
  public boolean hasBegun() {
    return hasBegun;
  }

  /** What a save would write. */
  public Document document() {
    return session.history().committed();
  }

  /** Whether the file holds this very document. */
  public boolean isSaved(Document document) {
    return document.equals(saved);
  }

  /**
   * Whether the user has changed anything since the last save. What was only reloaded from a source
   * is still in that source.
   */
  boolean hasUnsavedEdits() {
    return !isSaved(document()) && !document().equals(refreshed);
  }

  /** Applies a reload that the user has not asked for. */
  void refresh(Change reload) {
    boolean wasUnedited = !hasUnsavedEdits();
    session.history().apply(reload);
    refreshed = wasUnedited ? document() : refreshed;
  }

  /** Whether the file has content that could not be read, which a save would drop. */
  boolean isPartial() {
    return isPartial;
  }

  Recovery recovery() {
    return recovery;
  }

  void open(Opened opened, boolean isSaved) {
    location = opened.location();
    inputs = opened.inputs();
    saved = isSaved ? opened.document() : null;
    refreshed = null;
    warnings = opened.read().warnings();
    isPartial = opened.read().isPartial();
    hasBegun = true;
    session.open(opened.document(), opened.index());
    updateRecovery();
  }

  void wasSaved(Document document, ProjectLocation to) {
    location = to;
    saved = document;
    refreshed = null;
    isPartial = false;
    updateRecovery();
  }

  /** Keeps unsaved work for recovery, or drops what is saved. Call it after every change. */
  void updateRecovery() {
    if (frontend.isInteractive()) {
      if (isSaved(document())) {
        recovery.forget();
      } else {
        recovery.keep(document(), location);
      }
    }
  }

  /**
   * Changes the user's settings. A home folder that cannot be written costs a warning, and never
   * the work.
   */
  public void remember(Consumer<Settings> change) {
    try {
      change.accept(new Settings(user));
    } catch (Refusal e) {
      if (!hasWarned) {
        frontend.messages().warn("Your settings cannot be kept. " + e.getMessage());
      }
      hasWarned = true;
    }
  }

  /** Any thread may call it. Unsaved work that was not discarded is offered at the next start. */
  @Override
  public void close() {
    recovery.close();
  }
}
