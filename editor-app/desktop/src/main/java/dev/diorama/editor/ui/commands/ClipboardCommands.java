package dev.diorama.editor.ui.commands;

import dev.diorama.editor.edit.Delete;
import dev.diorama.editor.export.CopiedNodes;
import dev.diorama.editor.project.FileType;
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
 * Cut, copy and paste. The system's clipboard gets a {@code .glb} file, which another window or a
 * file manager can take. This window pastes from the document that it copied from.
 */
public final class ClipboardCommands {
  private final WindowContext desk;
  private final Editor editor;
  private final UserFolders user;
  private final LatestTask writing = new LatestTask();
  private @Nullable CopiedNodes own;

  /** When this window last wrote the file; 0 while it is being written. */
  private long written;

  public ClipboardCommands(WindowContext desk, UserFolders user) {
    this.desk = desk;
    this.editor = desk.editor();
    this.user = user;
  }

  public List<Action> actions() {
    return List.of(
        Action.of("Cut", this::cut).withKeys("Shortcut+X").when(editor.hasSelection()),
        Action.of("Copy", this::copy).withKeys("Shortcut+C").when(editor.hasSelection()),
        Action.of("Paste", this::paste).withKeys("Shortcut+V"));
  }

  private void cut() {
    copy();
    editor.apply(new Delete());
  }

  private void copy() {
    CopiedNodes clip = CopiedNodes.of(editor.history().state(), editor.bench().world());
    own = clip;
    written = 0;
    desk.notices()
        .tell("Copied %s.".formatted(Formatting.count(editor.selection().size(), "node")));
    writing.run(
        () -> {
          clip.write(UserFolders.made(user.data()).resolve(file().getName()));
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
    return user.data().resolve("copied.glb").toFile();
  }

  private void paste() {
    Optional<File> offered =
        Clipboard.getSystemClipboard().getFiles().stream()
            .filter(file -> FileType.MODEL.matches(file.toPath()))
            .findFirst();
    boolean ownIsLatest =
        written == 0
            || offered
                .map(file -> file.equals(file()) && file.lastModified() == written)
                .orElse(true);
    if (own != null && ownIsLatest) {
      editor.apply(own.paste());
    } else if (offered.isPresent()) {
      desk.jobs().read("Pasting", _ -> CopiedNodes.read(offered.get().toPath()), editor::apply);
    } else {
      desk.notices().tell("There are no nodes on the clipboard.");
    }
  }
}
