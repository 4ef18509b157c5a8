package dev.diorama.editor.workspace;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.ExportFormat;
import dev.diorama.editor.export.PreparedExport;
import dev.diorama.editor.feature.preset.Preset;
import dev.diorama.editor.project.PresetDestinations;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The open document's exports: it runs them as jobs, one at a time, and knows which came last. */
public final class Exports {
  private final Frontend frontend;
  private final OpenProject project;
  private final Jobs jobs;
  private final Sources sources;

  /** The warnings that the user has seen, and need not see twenty times a day. */
  private final Set<String> shownWarnings = new HashSet<>();

  private final PreviewServer preview = new PreviewServer();
  private @Nullable ExportChoice last;

  Exports(Workspace workspace, Frontend frontend) {
    this.frontend = frontend;
    project = workspace.project();
    jobs = workspace.jobs();
    sources = workspace.sources();
  }

  /** Call it when the document is closed, or another is opened. It stops the preview's server. */
  void forget() {
    last = null;
    shownWarnings.clear();
    preview.close();
  }

  /** For the project as it is now. Any thread may use it. */
  public Exporter exporter() {
    return new Exporter(project.location(), project.inputs(), project.user(), frontend.questions());
  }

  /** The project's presets. One whose path is invalid is left out, with a warning. */
  public List<ExportChoice> presets() {
    return Preset.all(project.document()).stream().flatMap(this::read).toList();
  }

  /**
   * The export to repeat: the last since the document was opened, or else the preset that this user
   * ran last, or else the newest preset.
   */
  public Optional<ExportChoice> last() {
    if (last != null && last.name().isEmpty()) {
      return Optional.of(last);
    }
    String name =
        last != null
            ? last.name()
            : exporter().destinations().map(PresetDestinations::last).orElse("");
    List<ExportChoice> presets = presets();
    return Stream.concat(
            presets.stream().filter(preset -> preset.name().equals(name)),
            presets.reversed().stream())
        .findFirst();
  }

  /** Whether this user's export of this document has written the file, and so may again. */
  public boolean isOwn(Path file) {
    return (last != null && last.file().equals(file))
        || exporter().destinations().filter(places -> places.isAgreed(file)).isPresent();
  }

  /** Exports the document as it is now. */
  public void run(ExportChoice choice, Consumer<PreparedExport> then) {
    write(choice, new Preparation(choice.export(project.document())), true, then);
  }

  /** Serves an export as a page, until another document is opened, and tells where. */
  public void preview(Export export, Consumer<URI> then) {
    Preparation preparation =
        new Preparation(
            new Export(export.document(), export.groups(), ExportFormat.HTML, export.options()));
    String name = project.location().name();
    jobs.read(
        "Preparing the preview",
        progress ->
            preview.show(
                preparation.reportingTo(progress.part(0, 0.8)).result(),
                name,
                progress.part(0.8, 1)),
        then);
  }

  /** Writes an export whose file and warnings the user has agreed to. */
  public void runAgreed(ExportChoice choice, Preparation preparation, List<String> warnings) {
    markShown(warnings);
    agree(choice);
    write(choice, preparation, true, _ -> {});
  }

  /** Starts the presets that follow every save. */
  void afterSaving(Document saved) {
    Preset.all(saved).stream()
        .filter(Preset::onSave)
        .flatMap(this::read)
        .forEach(choice -> write(choice, new Preparation(choice.export(saved)), false, _ -> {}));
  }

  /** Waits for earlier writes, so that an older state of the scene never overwrites a newer one. */
  private void write(
      ExportChoice choice,
      Preparation preparation,
      boolean becomesLast,
      Consumer<PreparedExport> then) {
    Exporter exporter = exporter();
    jobs.afterWriting(() ->
        jobs.write(
            "Exporting " + FileNames.name(choice.file()),
            progress -> exporter.write(choice, preparation, progress),
            prepared -> {
              agree(choice);
              if (becomesLast) {
                last = choice;
                remember(choice, places -> places.setLast(choice.name()));
              }
              prepared.warnings().stream()
                  .filter(warning -> !shownWarnings.contains(withoutNumbers(warning)))
                  .forEach(frontend.messages()::warn);
              markShown(prepared.warnings());
              frontend.messages().tell("Exported %s.".formatted(choice.file()));
              sources.remindOfChanges();
              then.accept(prepared);
            }));
  }

  private void agree(ExportChoice choice) {
    remember(choice, places -> places.agree(choice.file()));
  }

  /** Only in a window: a permission that a command-line option gives is for that command alone. */
  private void remember(ExportChoice choice, Consumer<PresetDestinations> note) {
    if (frontend.isInteractive() && !choice.name().isEmpty()) {
      project.remember(_ -> exporter().destinations().ifPresent(note));
    }
  }

  /** A lost group is a mistake to mend, so that warning is shown every time. */
  private void markShown(List<String> warnings) {
    warnings.forEach(warning -> shownWarnings.add(withoutNumbers(warning)));
    shownWarnings.remove(withoutNumbers(Export.LOST_GROUP));
  }

  /** Warnings that differ only in a count are the same warning. */
  private static String withoutNumbers(String warning) {
    return warning.replaceAll("[\\d,]+", "");
  }

  private Stream<ExportChoice> read(Preset preset) {
    try {
      return exporter().destinations().map(places -> ExportChoice.of(preset, places)).stream();
    } catch (Refusal e) {
      frontend.messages().warn(e.getMessage());
      return Stream.empty();
    }
  }
}
