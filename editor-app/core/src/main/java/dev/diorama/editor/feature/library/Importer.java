package dev.diorama.editor.feature.library;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.assets.volume.Volumes;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Sequence;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.feature.lighting.ImportEnvironment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Reads files, folders and zips for the library, and gives the edit that adds them. A file that is
 * refused becomes a warning, and the others still come in.
 */
public final class Importer {
  /** Images are handed over early in batches, which double from this size. */
  private static final int FIRST_BATCH = 32;

  private final List<String> warnings = new ArrayList<>();
  private final List<Path> chosen;
  private final Task.Context context;
  private final Volumes volumes;
  private final KitListing listing;

  private Importer(List<Path> chosen, Task.Context context, Volumes volumes) {
    if (chosen.isEmpty()) {
      throw new Refusal("There is nothing to import. Name a file or a folder.");
    }
    this.chosen = chosen;
    this.context = context;
    this.volumes = volumes;
    listing = new KitListing(context.document().library(), volumes, warnings::add);
    chosen.forEach(listing::add);
  }

  /**
   * Refuses only if nothing at all could be read. Images are handed over early, while others are
   * still to be read.
   */
  static Change read(List<Path> chosen, Task.Context context) {
    try (Volumes volumes = new Volumes(context.access().loader())) {
      return new Importer(chosen, context, volumes).readAll();
    }
  }

  /** Only the images that are no model's textures and no sky. It refuses if there are none. */
  public static List<ImageFile> readPictures(List<Path> chosen, Task.Context context) {
    try (Volumes volumes = new Volumes(context.access().loader())) {
      Importer importer = new Importer(chosen, context, volumes);
      LibraryUpdate update = importer.readListed(_ -> {});
      importer.warnOfSkipped(update);
      importer.report(!update.images().isEmpty(), "pictures");
      return update.images();
    }
  }

  private Change readAll() {
    LibraryUpdate update = readListed(context.early());
    List<Change> changes = new ArrayList<>(List.of(update));
    if (listing.skies.size() == 1) {
      note(attempt(() ->
          new Outcome<>(
              new ImportEnvironment(listing.skies.getFirst()).prepare(context), List.of())))
          .ifPresent(changes::add);
    } else if (!listing.skies.isEmpty()) {
      warnings.add(
          "A scene has one sky, and these are %d. Import the one that you want on its own."
              .formatted(listing.skies.size()));
    }
    warnOfSkipped(update);
    report(!update.isEmpty() || changes.size() > 1, "models or images");
    return changes.size() == 1 ? update : new Sequence(update.label(), changes);
  }

  /** Passes the warnings on. If nothing that is wanted was read, they become a refusal. */
  private void report(boolean hasAny, String wanted) {
    if (!hasAny) {
      throw new Refusal(
          warnings.isEmpty()
              ? "There are no %s in %s.".formatted(wanted, chosen.getFirst())
              : String.join("\n", warnings));
    }
    warnings.forEach(context.warn());
  }

  /**
   * Says nothing of the {@code .bin} and {@code .mtl} files that belong to a model's other formats.
   */
  private void warnOfSkipped(LibraryUpdate update) {
    Set<Path> skipped = listing.skipped;
    Set<String> models =
        listing.categories.keySet().stream()
            .filter(FileType.MODEL::matches)
            .map(KitNames::identity)
            .collect(Collectors.toSet());
    skipped.removeAll(update.filesRead());
    skipped.removeIf(file ->
        List.of("bin", "mtl").contains(FileNames.suffix(file))
            && models.contains(KitNames.identity(file)));
    if (!skipped.isEmpty()) {
      Map<String, Long> counts =
          skipped.stream()
              .collect(
                  Collectors.groupingBy(FileNames::suffix, TreeMap::new, Collectors.counting()));
      warnings.add(
          "These files are of kinds that cannot be imported, and were left out: %s."
              .formatted(
                  skipped.size() <= 5
                      ? skipped.stream().map(FileNames::name).collect(Collectors.joining(", "))
                      : counts.entrySet().stream()
                          .map(each ->
                              each.getValue()
                                  + (each.getKey().isEmpty()
                                      ? " with no suffix"
                                      : " ." + each.getKey()))
                          .collect(Collectors.joining(", "))));
    }
  }

  private LibraryUpdate readListed(Consumer<Change> early) {
    List<List<Path>> modelFiles = listing.models();
    List<Path> imageFiles =
        listing.categories.keySet().stream().filter(FileType.IMAGE::matches).toList();
    double share = modelFiles.size() / (double) (modelFiles.size() + imageFiles.size());
    List<ModelFile> models = models(modelFiles, context.progress().part(0, share));
    List<Source> textures =
        models.stream().flatMap(model -> model.imageSources().values().stream()).toList();
    Set<Path> used = new LibraryUpdate(models, List.of()).filesRead();
    // A kit has a copy of its textures beside each format.
    Set<String> copies =
        textures.stream()
            .map(source -> FileNames.stem(source.file()) + source.hash())
            .collect(Collectors.toSet());
    return new LibraryUpdate(
        models,
        images(
            imageFiles.stream().filter(file -> !used.contains(file)).toList(),
            copies,
            context.progress().part(share, 1),
            early));
  }

  private List<ModelFile> models(List<List<Path>> files, Progress progress) {
    ReadAccess access =
        listing.folders.stream().reduce(context.access(), ReadAccess::allowing, (_, last) -> last);
    AtomicInteger done = new AtomicInteger();
    List<Outcome<Optional<ModelFile>>> read =
        files.parallelStream()
            .map(formats -> {
              double from = done.getAndIncrement() / (double) files.size();
              return model(formats, access, progress.part(from, from + 1.0 / files.size()));
            })
            .toList();
    return read.stream().map(this::note).flatMap(Optional::stream).toList();
  }

  /** From the first of its files that can be read. */
  private Outcome<Optional<ModelFile>> model(
      List<Path> formats, ReadAccess access, Progress progress) {
    List<String> problems = new ArrayList<>();
    for (Path file : formats) {
      Outcome<Optional<ModelFile>> read =
          attempt(() ->
              SourceFiles.model(
                  file, listing.categories.getOrDefault(file, ""), access, volumes, progress));
      problems.addAll(read.warnings());
      if (read.value().isPresent()) {
        return new Outcome<>(read.value(), problems);
      }
    }
    return new Outcome<>(Optional.empty(), problems);
  }

  private List<ImageFile> images(
      List<Path> files, Set<String> copies, Progress progress, Consumer<Change> early) {
    AtomicInteger done = new AtomicInteger();
    List<ImageFile> images = new ArrayList<>();
    while (done.get() < files.size()) {
      int end = Math.min(2 * done.get() + FIRST_BATCH, files.size());
      List<Outcome<Optional<ImageFile>>> read =
          files.subList(done.get(), end).parallelStream()
              .map(file -> {
                progress.reached(done.incrementAndGet() / (double) files.size());
                return attempt(() -> new Outcome<>(SourceFiles.image(file, volumes), List.of()));
              })
              .toList();
      List<ImageFile> batch =
          read.stream()
              .map(this::note)
              .flatMap(Optional::stream)
              .filter(image -> !copies.contains(image.name() + image.asStored().hash()))
              .toList();
      images.addAll(batch);
      if (end < files.size() && !batch.isEmpty()) {
        early.accept(new LibraryUpdate(List.of(), batch));
      }
    }
    return List.copyOf(images);
  }

  private static <T> Outcome<Optional<T>> attempt(Supplier<Outcome<T>> reading) {
    try {
      Outcome<T> read = reading.get();
      return new Outcome<>(Optional.of(read.value()), read.warnings());
    } catch (Refusal e) {
      return new Outcome<>(Optional.empty(), List.of(e.getMessage()));
    }
  }

  private <T> T note(Outcome<T> outcome) {
    warnings.addAll(outcome.warnings());
    return outcome.value();
  }
}
