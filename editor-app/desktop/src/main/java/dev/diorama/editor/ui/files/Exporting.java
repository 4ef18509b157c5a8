package dev.diorama.editor.ui.files;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Preset;
import dev.diorama.editor.edit.SetPreset;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Asks how to export, says what the file will not hold, and keeps the answer as a preset. */
final class Exporting {
  private static final String TITLE = "Export to";

  private final WindowContext desk;
  private final Project project;
  private final Choosers choosers;
  private final Saver saver;
  private final Exports exports;

  /** The system's dialog has asked about replacing this one. */
  private @Nullable Path browsed;

  Exporting(WindowContext desk, Project project, Choosers choosers, Saver saver, Exports exports) {
    this.desk = desk;
    this.project = project;
    this.choosers = choosers;
    this.saver = saver;
    this.exports = exports;
  }

  void ask() {
    browsed = null;
    ExportForm form =
        new ExportForm(
            project.document(),
            desk.editor().selection(),
            exports.last().orElseGet(this::proposal),
            this::browse);
    form.offer(exports.presets(), name -> desk.editor().apply(new SetPreset(name, null)));
    desk.sheets()
        .show(
            "Export",
            form.node(),
            new Sheets.Choice("Export", () -> accept(form)),
            new Sheets.Choice("Cancel", form.costs()::stop));
  }

  /** Repeats the last export. What is selected now may not be what went into that file. */
  void again() {
    // An export that is under way is about to become the last one.
    desk.jobs()
        .afterWriting(() ->
            exports
                .last()
                .filter(choice -> !choice.ofSelection())
                .ifPresentOrElse(exports::run, this::ask));
  }

  private ExportChoice proposal() {
    String stem = project.origin().name();
    return ExportChoice.recall(
        project.settings(), stem, choosers.propose(TITLE, stem).resolveSibling(".").normalize());
  }

  private Path browse(Path proposal) {
    browsed = choosers.save(TITLE, proposal).orElse(null);
    return browsed == null ? proposal : browsed;
  }

  private void accept(ExportForm form) {
    Preparation preparation = form.costs().take(form.export());

    ExportChoice choice = form.choice();
    if (!choice.name().isEmpty() && choice.groups().size() > Preset.MAX_GROUPS) {
      throw new Refusal(
          "A preset can name at most %,d nodes. Group the selection with Ctrl+G, and export that group."
              .formatted(Preset.MAX_GROUPS));
    }
    Runnable go = () -> keep(choice, () -> prepare(preparation, choice));
    if (choice.file().equals(browsed) || exports.isOwn(choice.file())) {
      go.run();
    } else {
      Overwrite.confirm(desk.sheets(), choice.file(), go);
    }
  }

  /**
   * Saves the preset, if it has a name. Its path starts from the project, so that needs a place.
   */
  private void keep(ExportChoice choice, Runnable then) {
    if (choice.name().isEmpty()) {
      project.remember(choice::remember);
      then.run();
    } else if (exports.destinations().isPresent()) {
      desk.editor().apply(new SetPreset(choice.preset(exports.destinations().get())));
      then.run();
    } else {
      desk.sheets()
          .ask(
              "Save the project first?",
              "A preset is part of the project, and its path starts from the project's folder.",
              new Sheets.Choice("Save…", () -> saver.saveAs(() -> keep(choice, then))),
              Sheets.Choice.CANCEL);
    }
  }

  private void prepare(Preparation preparation, ExportChoice choice) {
    desk.jobs()
        .write(
            "Exporting " + FileNames.name(choice.file()),
            progress -> preparation.reportingTo(progress).result(),
            prepared -> {
              Runnable write = () -> exports.write(choice, prepared);
              if (prepared.cautions().isEmpty()) {
                write.run();
              } else {
                desk.sheets()
                    .list(
                        "Export %s all the same?".formatted(FileNames.name(choice.file())),
                        prepared.cautions(),
                        new Sheets.Choice("Export", write),
                        Sheets.Choice.CANCEL);
              }
            });
  }
}
