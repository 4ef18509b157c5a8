package dev.diorama.editor.ui.files;

import dev.diorama.assets.FileNames;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.feature.preset.RemovePreset;
import dev.diorama.editor.feature.preset.SavePreset;
import dev.diorama.editor.project.PresetDestinations;
import dev.diorama.editor.project.Settings;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import dev.diorama.editor.viewport.BakeLight;
import dev.diorama.editor.workspace.ExportChoice;
import dev.diorama.editor.workspace.Exports;
import dev.diorama.editor.workspace.OpenProject;
import dev.diorama.editor.workspace.Preparation;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Asks how to export, says what the file will not hold, and keeps the answer as a preset. */
final class ExportFlow {
  private static final String TITLE = "Export to";

  private final WindowContext context;
  private final OpenProject project;
  private final FileDialogs dialogs;
  private final Exports exports;
  private final Consumer<URI> browser;

  /** The system's dialog has asked about replacing this one. */
  private @Nullable Path browsed;

  ExportFlow(WindowContext context, FileDialogs dialogs, Consumer<URI> browser) {
    this.browser = browser;
    this.context = context;
    this.dialogs = dialogs;
    project = context.project();
    exports = context.workspace().exports();
  }

  void ask() {
    browsed = null;
    ExportForm form =
        new ExportForm(
            project.document(),
            context.editor().selection(),
            exports.last().orElseGet(this::proposal),
            baseFolder(),
            this::browse,
            this::preview);
    form.offer(exports.presets(), name -> context.editor().apply(new RemovePreset(name)));
    context
        .sheets()
        .showForm(
            "Export",
            form.node(),
            new Sheets.Choice("Export", () -> accept(form)),
            new Sheets.Choice("Cancel", form.costs()::stop));
  }

  /** Repeats the last export. What is selected now may not be what went into that file. */
  void again() {
    // An export that is under way is about to become the last one.
    context
        .jobs()
        .afterWriting(() ->
            exports
                .last()
                .filter(choice -> !choice.ofSelection())
                .ifPresentOrElse(choice -> exports.run(choice, _ -> {}), this::ask));
  }

  private ExportChoice proposal() {
    String stem = project.location().name();
    return ExportChoice.recall(
        new Settings(project.user()),
        stem,
        dialogs.propose(TITLE, stem).resolveSibling(".").normalize());
  }

  /** Where a relative path starts: beside the open file, or else in the user's home. */
  private Path baseFolder() {
    return Optional.ofNullable(project.location().file())
        .map(Path::getParent)
        .orElseGet(() -> Path.of(System.getProperty("user.home")));
  }

  private Path browse(Path proposal) {
    browsed = dialogs.save(TITLE, proposal).orElse(null);
    return browsed == null ? proposal : browsed;
  }

  /** The address is told too, since a desktop may have no browser set. */
  private void preview(Export export) {
    exports.preview(
        export,
        address -> {
          context.notices().tell("The preview is at " + address);
          browser.accept(address);
        });
  }

  private void bakeAndPrepare(ExportChoice choice) {
    context
        .workspace()
        .start(
            new BakeLight(BakeLight.Quality.AUTO),
            _ -> prepare(new Preparation(choice.export(project.document())), choice));
  }

  private void accept(ExportForm form) {
    ExportChoice choice = form.choice();
    Preparation preparation = form.costs().take(form.export());

    Runnable go =
        () ->
            keep(
                choice,
                form.bakesFirst()
                    ? () -> bakeAndPrepare(choice)
                    : () -> prepare(preparation, choice));
    if (choice.file().equals(browsed) || exports.isOwn(choice.file())) {
      go.run();
    } else {
      Overwrite.confirm(context.sheets(), choice.file(), go);
    }
  }

  /**
   * Saves the preset, if it has a name. Its path starts from the project, so that needs a place.
   */
  private void keep(ExportChoice choice, Runnable then) {
    Optional<PresetDestinations> destinations = exports.exporter().destinations();
    if (choice.name().isEmpty()) {
      project.remember(choice::remember);
      then.run();
    } else if (destinations.isPresent()) {
      context.editor().apply(new SavePreset(choice.preset(destinations.get())));
      then.run();
    } else {
      context
          .sheets()
          .ask(
              "Save the project first?",
              "A preset is part of the project, and its path starts from the project's folder.",
              new Sheets.Choice(
                  "Save…", () -> context.workspace().saver().saveAs(() -> keep(choice, then))),
              Sheets.Choice.CANCEL);
    }
  }

  private void prepare(Preparation preparation, ExportChoice choice) {
    context
        .jobs()
        .write(
            "Exporting " + FileNames.name(choice.file()),
            progress -> preparation.reportingTo(progress).result(),
            prepared -> {
              Runnable write = () -> exports.runAgreed(choice, preparation, prepared.warnings());
              if (prepared.warnings().isEmpty()) {
                write.run();
              } else {
                context
                    .sheets()
                    .list(
                        "Export %s all the same?".formatted(FileNames.name(choice.file())),
                        prepared.warnings(),
                        new Sheets.Choice("Export", write),
                        Sheets.Choice.CANCEL);
              }
            });
  }
}
