package dev.diorama.editor.ui.files;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Preset;
import dev.diorama.editor.export.Export;
import dev.diorama.editor.export.PreparedExport;
import dev.diorama.editor.project.PresetDestinations;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.ui.common.Sheets;
import dev.diorama.editor.ui.common.WindowContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The open document's exports: it writes them, one at a time, and knows which came last. */
final class Exports {
  private final WindowContext desk;
  private final Project project;

  /** The cautions that the user has seen, and need not see twenty times a day. */
  private final Set<String> heard = new HashSet<>();

  private @Nullable ExportChoice last;

  Exports(WindowContext desk, Project project) {
    this.desk = desk;
    this.project = project;
    desk.editor()
        .onOpen(_ -> {
          last = null;
          heard.clear();
        });
  }

  /** None until the project has a file. */
  Optional<PresetDestinations> destinations() {
    return project.origin().project().map(file -> new PresetDestinations(file, project.user()));
  }

  /** Without those that this version cannot read, which it tells of. */
  List<ExportChoice> presets() {
    return Preset.all(project.document()).stream().flatMap(this::read).toList();
  }

  /** The last in this window; else the preset that this user ran last; else the newest. */
  Optional<ExportChoice> last() {
    if (last != null && last.name().isEmpty()) {
      return Optional.of(last);
    }
    String name =
        last != null ? last.name() : destinations().map(PresetDestinations::last).orElse("");
    List<ExportChoice> presets = presets();
    return Stream.concat(
            presets.stream().filter(preset -> preset.name().equals(name)),
            presets.reversed().stream())
        .findFirst();
  }

  /** Whether this user's export of this document has written the file, and so may again. */
  boolean isOwn(Path file) {
    return (last != null && last.file().equals(file))
        || destinations().filter(places -> places.isAgreed(file)).isPresent();
  }

  private List<String> unheard(PreparedExport prepared) {
    return prepared.cautions().stream().filter(caution -> !heard.contains(gist(caution))).toList();
  }

  private void hear(PreparedExport prepared) {
    prepared.cautions().forEach(caution -> heard.add(gist(caution)));
    heard.remove(gist(Export.LOST_GROUP));
  }

  /** A caution is no news because a count in it has changed. */
  private static String gist(String caution) {
    return caution.replaceAll("[\\d,]+", "");
  }

  /** Exports the document as it is now. It asks only before a preset's first doubtful file. */
  void run(ExportChoice choice) {
    run(choice, project.document(), true, () -> {});
  }

  /** Starts the presets that follow every save, and goes on once none has a question left. */
  void afterSaving(Document saved, Runnable then) {
    runEach(
        Preset.all(saved).stream().filter(Preset::onSave).flatMap(this::read).toList().iterator(),
        saved,
        then);
  }

  private void runEach(Iterator<ExportChoice> choices, Document saved, Runnable then) {
    if (choices.hasNext()) {
      run(choices.next(), saved, false, () -> runEach(choices, saved, then));
    } else {
      then.run();
    }
  }

  void write(ExportChoice choice, PreparedExport prepared) {
    hear(prepared);
    write(choice, _ -> prepared, true);
  }

  private void run(ExportChoice choice, Document document, boolean becomesLast, Runnable next) {
    Preparation preparation = new Preparation(choice.export(document));
    Runnable write =
        () -> {
          write(
              choice,
              progress ->
                  Refusal.saidOf(
                      FileNames.name(choice.file()), preparation.reportingTo(progress)::result),
              becomesLast);
          next.run();
        };
    Path file = choice.file();
    boolean outside = destinations().filter(places -> places.isWithin(file, List.of())).isEmpty();
    if (isOwn(file) || !(outside || Files.exists(file))) {
      write.run();
      return;
    }
    desk.sheets()
        .ask(
            "Let the preset %s write %s?".formatted(choice.name(), FileNames.name(file)),
            "It %s %s%s. You are asked only once."
                .formatted(
                    Files.exists(file) ? "replaces" : "writes",
                    PresetDestinations.target(file),
                    outside ? ", which is outside the project's folder" : ""),
            Sheets.Choice.risky("Allow", write),
            new Sheets.Choice("Don't export", next));
  }

  /** In turn, so that an older state of the scene never lands on a newer one. */
  private void write(
      ExportChoice choice, Function<Progress, PreparedExport> preparing, boolean becomesLast) {
    Path file = choice.file();
    Optional<PresetDestinations> places = destinations().filter(_ -> !choice.name().isEmpty());
    Function<Progress, PreparedExport> work =
        progress -> {
          PreparedExport prepared = preparing.apply(progress.part(0, 0.8));
          if (places.isPresent()) {
            UserFolders.made(file.resolveSibling("."));
          }
          prepared.write(file, progress.part(0.8, 1));
          return prepared;
        };
    desk.jobs()
        .afterWriting(() ->
            desk.jobs()
                .write(
                    "Exporting " + FileNames.name(file),
                    work,
                    prepared -> {
                      last = becomesLast ? choice : last;
                      places.ifPresent(
                          known -> project.remember(_ -> note(choice, known, becomesLast)));
                      desk.notices().warn(unheard(prepared));
                      hear(prepared);
                      desk.notices().tell("Exported %s.".formatted(file));
                    }));
  }

  private static void note(ExportChoice choice, PresetDestinations places, boolean asLast) {
    places.agree(choice.file());
    if (asLast) {
      places.setLast(choice.name());
    }
  }

  private Stream<ExportChoice> read(Preset preset) {
    try {
      return destinations().map(places -> ExportChoice.of(preset, places)).stream();
    } catch (Refusal e) {
      desk.notices().warn(List.of(e.getMessage()));
      return Stream.empty();
    }
  }
}
