package dev.diorama.editor.ui.files;

import dev.diorama.editor.document.Document;
import dev.diorama.editor.project.ProjectLocation;
import dev.diorama.editor.project.Recovery;
import dev.diorama.editor.project.Settings;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.SavedProperties;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.viewport.RenderedFrame;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Which file the open document belongs to, and whether it is saved. Unsaved work is kept safe. */
public final class Project implements AutoCloseable {
  private final WindowContext desk;
  private final UserFolders user;
  private final SavedProperties remembered;
  private final Recovery recovery;
  private final ReadOnlyStringWrapper title = new ReadOnlyStringWrapper("Diorama");
  private ProjectLocation origin = ProjectLocation.untitled("Untitled");
  private @Nullable Document saved;
  private boolean begun;

  /** Whether the open document has been on screen yet. */
  private boolean drawn;

  public Project(
      WindowContext desk,
      UserFolders user,
      SavedProperties remembered,
      ObservableValue<@Nullable RenderedFrame> picture) {
    this.desk = desk;
    this.user = user;
    this.remembered = remembered;
    recovery = new Recovery(user, desk.notices()::warnLater);
    saved = document();
    desk.editor().committedProperty().subscribe(this::protect);
    picture.subscribe((_, shown) -> {
      if (shown != null
          && shown.complete()
          && shown.request().world().document().equals(desk.editor().document())) {
        drawn = begun;
        retitle(shown.request().world().document());
      }
    });
  }

  /** Scripts wait for it: it names a scene, and marks an edit, only once that can be seen. */
  public ReadOnlyStringProperty title() {
    return title.getReadOnlyProperty();
  }

  ProjectLocation origin() {
    return origin;
  }

  UserFolders user() {
    return user;
  }

  Settings settings() {
    return remembered.settings();
  }

  Recovery recovery() {
    return recovery;
  }

  /** Whether any document has been opened yet. */
  boolean hasBegun() {
    return begun;
  }

  /** What a save would write. */
  Document document() {
    return desk.editor().history().committed();
  }

  boolean isUnsaved() {
    return !document().equals(saved);
  }

  void open(Opened opened, boolean isSaved) {
    origin = opened.origin();
    saved = isSaved ? opened.world().document() : null;
    begun = true;
    drawn = false;
    desk.editor().open(opened.world(), opened.index(), opened.subject());
    protect();
  }

  void wasSaved(Document document, ProjectLocation to) {
    origin = to;
    saved = document;
    protect();
    retitle(document());
  }

  void remember(Consumer<Settings> change) {
    remembered.change(change);
  }

  private void protect() {
    if (isUnsaved()) {
      recovery.keep(document(), origin);
    } else {
      recovery.forget();
    }
  }

  private void retitle(Document shown) {
    if (drawn) {
      title.set(
          "%s%s - Diorama"
              .formatted(shown.equals(saved) ? "" : "*", Formatting.oneLine(origin.name())));
    }
  }

  /** Any thread may call it. Unsaved work that was not discarded is offered at the next start. */
  @Override
  public void close() {
    recovery.close();
  }
}
