package dev.diorama.editor.workspace;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.export.ExportOptions;
import dev.diorama.editor.export.PreparedExport;
import dev.diorama.editor.feature.preset.Preset;
import dev.diorama.editor.project.PresetDestinations;
import dev.diorama.editor.project.ProjectLocation;
import dev.diorama.editor.project.SourceReport;
import dev.diorama.editor.project.UserFolders;
import dev.diorama.editor.value.Spelling;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes one project's exports on the calling thread, for the window, the command line and scripts
 * alike.
 *
 * @param inputs the files that the document was opened from
 */
public record Exporter(
    ProjectLocation location, List<Path> inputs, UserFolders user, Questions questions) {
  /** None until the project has a file. */
  public Optional<PresetDestinations> destinations() {
    return location.project().map(file -> new PresetDestinations(file, user));
  }

  /**
   * A preset of the project, else a built-in one; with an empty name, what the file's format
   * usually gets. A file that is given takes the place of the preset's. Empty if the preset has no
   * file and none is given.
   */
  public Optional<ExportChoice> choose(Document document, String preset, @Nullable Path file) {
    Preset saved = Preset.named(preset, document).orElse(null);
    if (saved != null) {
      return file != null
          ? Optional.of(new ExportChoice(file, saved.groups(), false, saved.options(), "", false))
          : destinations().map(places -> ExportChoice.of(saved, places));
    }
    ExportOptions builtIn =
        preset.isEmpty()
            ? null
            : ExportOptions.builtIn(preset)
                .orElseThrow(
                    () -> Spelling.unknown(preset, "preset", presetNames(document).stream()));
    return Optional.ofNullable(file)
        .map(given ->
            new ExportChoice(given, builtIn != null ? builtIn : ExportChoice.usualOptions(given)));
  }

  public static List<String> presetNames(Document document) {
    return Stream.concat(Preset.all(document).stream().map(Preset::name), Stream.of("web", "godot"))
        .distinct()
        .toList();
  }

  /** For a frontend that does not ask before it replaces a file. */
  public void refuseToDestroyInput(Document document, ExportChoice choice) {
    Path file = choice.file();
    if (!choice.isLossless() && isAmong(file, inputs.stream())) {
      throw new Refusal(
          "%s is an input, and this export loses some of it. Name another file.".formatted(file));
    }
    refuseToDestroySource(document, file);
  }

  /**
   * The same for a file that holds nothing of the scene as it was read, such as a picture of it.
   */
  public void refuseToReplaceInput(Document document, Path file) {
    if (isAmong(file, inputs.stream())) {
      throw new Refusal("%s is an input, and would be lost. Name another file.".formatted(file));
    }
    refuseToDestroySource(document, file);
  }

  private static void refuseToDestroySource(Document document, Path file) {
    if (Files.exists(file)
        && isAmong(
            file,
            document.library().sources().stream()
                .map(Source::file)
                .filter(source -> FileNames.suffix(source).equals(FileNames.suffix(file))))) {
      throw new Refusal(
          "%s is one of the scene's sources, and would be lost. Name another file."
              .formatted(file));
    }
  }

  private static boolean isAmong(Path file, Stream<Path> others) {
    return others.map(PresetDestinations::target).anyMatch(PresetDestinations.target(file)::equals);
  }

  /** A warning if sources have changed since they were imported. It reads and hashes them all. */
  public Optional<String> staleSources(Document document) {
    return location
        .project()
        .map(project ->
            SourceReport.of(
                    document.library(), file -> Objects.equals(file.getRoot(), project.getRoot()))
                .changed())
        .filter(changed -> !changed.isEmpty())
        .map(changed ->
            "%s is exported as it was saved, but its sources have changed since: %s%s. To take them in, open it, or send it the command reload."
                .formatted(
                    FileNames.name(location.project().orElseThrow()),
                    changed.stream()
                        .limit(10)
                        .map(Path::toString)
                        .collect(Collectors.joining(", ")),
                    changed.size() > 10 ? " and %,d more".formatted(changed.size() - 10) : ""));
  }

  /**
   * A preset may have come from anyone, so the frontend is asked about a file that this user has
   * not agreed to.
   */
  public PreparedExport write(ExportChoice choice, Preparation preparation, Progress progress) {
    Path file = choice.file();
    Optional<PresetDestinations> places = destinations().filter(_ -> !choice.name().isEmpty());
    places
        .filter(known -> !known.isAgreed(file))
        .ifPresent(known -> questions.permitPreset(choice.name(), file, known));
    PreparedExport prepared = preparation.reportingTo(progress.part(0, 0.8)).result();
    if (places.isPresent()) {
      UserFolders.made(file.resolveSibling("."));
    }
    prepared.write(file, progress.part(0.8, 1));
    return prepared;
  }
}
