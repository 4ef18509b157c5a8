package dev.diorama.editor.ui.files;

import dev.diorama.assets.FileNames;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.ui.common.Action;
import dev.diorama.editor.ui.common.Controls;
import dev.diorama.editor.ui.common.Formatting;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.viewport.ScriptCommands;
import dev.diorama.editor.workspace.script.ScriptRunner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * Runs a program of the user's on the open scene, with a sheet to cancel it, and lists its errors.
 */
final class ScriptFlow {
  private static final int MAX_LISTED = 200;

  private final WindowContext context;
  private final FileDialogs dialogs;
  private final ObjectProperty<@Nullable Path> last = new SimpleObjectProperty<>();

  ScriptFlow(WindowContext context, FileDialogs dialogs) {
    this.context = context;
    this.dialogs = dialogs;
  }

  List<Action> actions() {
    return List.of(
        Action.of("Run script…", () -> dialogs.openOne("Run script").ifPresent(this::run))
            .withIcon(Feather.TERMINAL)
            .withKeys("Shortcut+F5"),
        Action.of("Run script again", () -> run(Objects.requireNonNull(last.get())))
            .withKeys("F5")
            .enabledWhen(last.isNotNull()));
  }

  private void run(Path program) {
    last.set(program);
    String name = Formatting.oneLine(FileNames.name(program));
    Document before = context.editor().document();
    CompletableFuture<Boolean> ended = new CompletableFuture<>();
    Runnable cancel =
        new ScriptRunner(context.workspace(), ScriptCommands.REGISTRY)
            .run(
                program,
                errors -> report(name, errors, !before.equals(context.editor().document())),
                () -> ended.complete(true));
    // The result comes by way of the event queue, so the script cannot have ended yet.
    Runnable release =
        context
            .sheets()
            .showWhileBusy(
                "Running %s…".formatted(name),
                new VBox(
                    10,
                    Controls.growing(new ProgressBar()),
                    Controls.paragraph(
                        "All that it does is one undo step. If you cancel it, the scene stays as it was.",
                        "muted")),
                Sheets.Choice.risky(
                    "Cancel",
                    () -> {
                      cancel.run();
                      context.notices().tell("Cancelled %s.".formatted(name));
                    }));
    var _ = ended.thenRun(release);
  }

  private void report(String name, List<String> errors, boolean hasChanged) {
    if (errors.isEmpty()) {
      context
          .notices()
          .tell((hasChanged ? "Ran %s." : "Ran %s, which changed nothing.").formatted(name));
      return;
    }
    List<String> lines = new ArrayList<>(errors);
    if (lines.size() > MAX_LISTED) {
      // The last may say how the program ended.
      lines.subList(MAX_LISTED - 1, lines.size() - 1).clear();
      lines.add(
          MAX_LISTED - 1,
          "… and %s.".formatted(Formatting.count(errors.size() - MAX_LISTED, "other")));
    }
    String title = "%s had %s".formatted(name, Formatting.count(errors.size(), "error"));
    if (hasChanged) {
      context
          .sheets()
          .list(
              title,
              lines,
              Sheets.Choice.risky("Undo the script", context.editor().history()::undo),
              new Sheets.Choice("Keep what it did", () -> {}));
    } else {
      context.sheets().list(title, lines, Sheets.Choice.CLOSE);
    }
  }
}
