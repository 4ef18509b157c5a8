package dev.diorama.editor.ui.actions;

import dev.diorama.assets.Progress;
import dev.diorama.editor.feature.hierarchy.CopiedNodes;
import dev.diorama.editor.feature.hierarchy.Delete;
import dev.diorama.editor.feature.library.FileType;
import dev.diorama.editor.project.Paste;
import dev.diorama.editor.project.ProjectFile;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Editor;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.LatestTask;
import dev.diorama.editor.ui.common.WindowContext;
import java.io.File;
import java.util.List;
import java.util.Optional;
import javafx.scene.input.Clipboard;
import javafx.scene.input.ClipboardContent;
import org.jspecify.annotations.Nullable;

/**
 * Cut, copy and paste. The system's clipboard gets a project file, which another window or a file
 * manager can take, and may hold a model's file from anywhere. This window pastes from the document
 * that it copied from.
 */
public final class ClipboardActions {
  private final WindowContext context;
  private final Editor editor;
  private final UserFolders user;
  private final LatestTask writing = new LatestTask();
  private @Nullable CopiedNodes own;

  /** When this window last wrote the file; 0 while it is being written. */
  private long written;

  public ClipboardActions(WindowContext context) {
    this.context = context;
    this.editor = context.editor();
    this.user = context.project().user();
  }

  public List<Action> actions() {
    return List.of(
        Action.of("Cut", this::cut).withKeys("Shortcut+X").enabledWhen(editor.hasSelection()),
        Action.of("Copy", this::copy).withKeys("Shortcut+C").enabledWhen(editor.hasSelection()),
        Action.of("Paste", this::paste).withKeys("Shortcut+V"));
  }

  private void cut() {
    copy();
    editor.apply("Cut", new Delete(editor.targets()));
  }

  private void copy() {
    CopiedNodes clip =
        CopiedNodes.of(editor.history().state(), editor.targets(), editor.session().context());
    own = clip;
    written = 0;
    context
        .notices()
        .tell("Copied %s.".formatted(Formatting.count(editor.selection().size(), "node")));
    writing.run(
        () -> {
          ProjectFile.write(
              clip.document(),
              UserFolders.made(user.data()).resolve(file().getName()),
              Progress.NONE);
          return file().lastModified();
        },
        time -> {
          written = time;
          ClipboardContent content = new ClipboardContent();
          content.putFiles(List.of(file()));
          Clipboard.getSystemClipboard().setContent(content);
        });
  }

  private File file() {
    return user.data().resolve("copied.diorama").toFile();
  }

  private void paste() {
    Optional<File> offered =
        Clipboard.getSystemClipboard().getFiles().stream()
            .filter(file ->
                FileType.MODEL.matches(file.toPath()) || FileType.PROJECT.matches(file.toPath()))
            .findFirst();
    boolean ownIsLatest =
        written == 0
            || offered
                .map(file -> file.equals(file()) && file.lastModified() == written)
                .orElse(true);
    if (own != null && ownIsLatest) {
      editor.history().apply(own);
    } else if (offered.isPresent()) {
      context.workspace().start(new Paste(offered.get().toPath()), _ -> {});
    } else {
      context.notices().tell("There are no nodes on the clipboard.");
    }
  }
}
