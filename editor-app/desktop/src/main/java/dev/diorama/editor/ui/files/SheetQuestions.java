package dev.diorama.editor.ui.files;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.project.PresetDestinations;
import dev.diorama.editor.project.RecoverableWork;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.workspace.Questions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javafx.application.Platform;

/**
 * Asks a workspace's questions in sheets and in the system's file dialogs.
 *
 * @param allowed the folders that any model may read
 */
public record SheetQuestions(Sheets sheets, FileDialogs dialogs, List<Path> allowed)
    implements Questions {
  private static final String SAVE_AS = "Save as";
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofLocalizedDateTime(FormatStyle.MEDIUM)
          .withLocale(Locale.getDefault())
          .withZone(ZoneId.systemDefault());

  /** It asks once for each folder. What the user allows lasts no longer than the work. */
  @Override
  public ReadAccess readAccess() {
    Map<Path, Boolean> answers = new HashMap<>();
    return new ReadAccess(
        allowed,
        (model, file) -> {
          synchronized (answers) {
            if (!answers.computeIfAbsent(
                Objects.requireNonNullElse(file.getParent(), file), _ -> mayRead(model, file))) {
              ReadAccess.STRICT.permit().accept(model, file);
            }
          }
        },
        ReadAccess.STRICT.loader());
  }

  private boolean mayRead(Path model, Path file) {
    return askAndWait(
        "Let %s read outside its folder?".formatted(FileNames.name(model)),
        "It names %s.\n\nWhat it reads from that folder becomes part of your scene, and of what you export."
            .formatted(file),
        "Allow this folder",
        "Don't allow");
  }

  /** A new file in the project's folder can do no harm. */
  @Override
  public void permitPreset(String preset, Path file, PresetDestinations destinations) {
    boolean isOutside = !destinations.isWithin(file, List.of());
    boolean exists = Files.exists(file);
    if ((isOutside || exists)
        && !askAndWait(
            "Let the preset %s write %s?".formatted(preset, FileNames.name(file)),
            "It %s %s%s. You are asked only once."
                .formatted(
                    exists ? "replaces" : "writes",
                    PresetDestinations.target(file),
                    isOutside ? ", which is outside the project's folder" : ""),
            "Allow",
            "Don't export")) {
      throw new CancellationException();
    }
  }

  /** For a worker. Enter says no. */
  private boolean askAndWait(String title, String text, String yes, String no) {
    CompletableFuture<Boolean> answer = new CompletableFuture<>();
    Platform.runLater(() ->
        sheets.ask(
            title,
            text,
            Sheets.Choice.risky(yes, () -> answer.complete(true)),
            new Sheets.Choice(no, () -> answer.complete(false))));
    return answer.join();
  }

  @Override
  public void askToSave(String name, Runnable save, Runnable discard) {
    sheets.ask(
        "Save the changes to %s?".formatted(name),
        "If you don't, they are lost.",
        new Sheets.Choice("Save", save),
        Sheets.Choice.risky("Don't save", discard),
        Sheets.Choice.CANCEL);
  }

  @Override
  public void askToReopen(String name, Runnable discardAndOpen, Runnable saveCopy) {
    sheets.ask(
        "%s has changed on disk".formatted(name),
        "Something else has written it, such as git, and you have unsaved work. Opening the new version drops that work.",
        new Sheets.Choice("Save mine as a copy…", saveCopy),
        Sheets.Choice.risky("Open the new version", discardAndOpen),
        new Sheets.Choice("Keep mine open", () -> {}));
  }

  @Override
  public void askToOverwrite(
      String problem, String explanation, Runnable saveCopy, Runnable overwrite) {
    sheets.ask(
        problem,
        explanation,
        new Sheets.Choice("Save a copy…", saveCopy),
        Sheets.Choice.risky("Overwrite", overwrite),
        Sheets.Choice.CANCEL);
  }

  @Override
  public void askWhereToSave(Consumer<Path> then) {
    dialogs.saveProjectAs(SAVE_AS, sheets, then);
  }

  @Override
  public void askToRevert(String name, Runnable revert) {
    sheets.ask(
        "Go back to the saved version of %s?".formatted(name),
        "Your unsaved changes are lost.",
        Sheets.Choice.risky("Revert", revert),
        Sheets.Choice.CANCEL);
  }

  @Override
  public void askWhereSourcesAre(Consumer<Path> then) {
    dialogs.folder("Find moved sources in").ifPresent(then);
  }

  @Override
  public void askToRecover(
      RecoverableWork work, Runnable recover, Runnable discard, Runnable later) {
    String copy =
        work.isCopy() ? " The project has been saved since, so they come back as a copy." : "";
    sheets.ask(
        "Recover the unsaved work on %s?".formatted(work.from().name()),
        "Diorama ended before the changes of %s were saved.%s They are kept until you save or discard them."
            .formatted(TIME.format(work.time()), copy),
        new Sheets.Choice("Recover", recover),
        Sheets.Choice.risky("Discard", discard),
        new Sheets.Choice("Not now", later));
  }
}
