package dev.diorama.editor.feature.library;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.document.Change;
import dev.diorama.editor.document.Library;
import dev.diorama.editor.document.Sequence;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.document.Task;
import dev.diorama.editor.feature.lighting.ImportEnvironment;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Reads files and folders for the library, and gives the edit that adds them. A file that is
 * refused becomes a warning, and the others still come in.
 */
public final class Importer {
  /** Images are handed over early in batches, which double from this size. */
  private static final int FIRST_BATCH = 32;

  private final Map<Path, String> categories = new TreeMap<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<Path> skies = new ArrayList<>();
  private final Set<Path> skipped = new TreeSet<>();
  private final Library library;
  private ReadAccess access;

  private Importer(Task.Context context) {
    access = context.access();
    library = context.document().library();
  }

  /**
   * Refuses only if nothing at all could be read. Images are handed over early, while others are
   * still to be read.
   */
  public static Change read(List<Path> chosen, Task.Context context) {
    Importer importer = new Importer(context);
    chosen.forEach(importer::list);
    LibraryUpdate update = importer.read(context.progress(), context.early()::accept);
    List<Change> changes = new ArrayList<>(List.of(update));
    if (importer.skies.size() == 1) {
      importer
          .note(
              attempt(() ->
                  new Outcome<>(
                      new ImportEnvironment(importer.skies.getFirst()).prepare(context),
                      List.of())))
          .ifPresent(changes::add);
    } else if (!importer.skies.isEmpty()) {
      importer.warnings.add(
          "A scene has one sky, and these are %d. Import the one that you want on its own."
              .formatted(importer.skies.size()));
    }
    importer.tellOfSkipped(update);
    if (update.isEmpty() && changes.size() == 1) {
      throw new Refusal(
          importer.warnings.isEmpty()
              ? "There are no models or images in %s.".formatted(chosen.getFirst())
              : String.join("\n", importer.warnings));
    }
    importer.warnings.forEach(context.warn());
    return changes.size() == 1 ? update : new Sequence(update.label(), changes);
  }

  private void tellOfSkipped(LibraryUpdate update) {
    skipped.removeAll(update.filesRead());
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

  private void list(Path chosen) {
    try {
      Path path = chosen.toRealPath();
      if (Files.isDirectory(path)) {
        access = access.allowing(path);
        Files.walkFileTree(
            path,
            Set.of(FileVisitOption.FOLLOW_LINKS),
            64,
            new Kit(path, KitNames.of(path, library, categories)));
      } else if (FileType.SKY.matches(chosen)) {
        skies.add(path);
      } else if (FileType.PROJECT.matches(chosen)) {
        warnings.add("%s is a project. Open it, or join it to this one.".formatted(chosen));
      } else if (isImportable(chosen)) {
        categories.put(isImportable(path) ? path : chosen, "");
      } else {
        warnings.add("%s is neither a glTF model nor an image.".formatted(chosen));
      }
    } catch (IOException e) {
      warnings.add(Refusal.cannot("read", chosen, e).getMessage());
    }
  }

  private static boolean isImportable(Path file) {
    return FileType.MODEL.matches(file) || FileType.IMAGE.matches(file);
  }

  private LibraryUpdate read(Progress progress, Consumer<LibraryUpdate> early) {
    List<Path> modelFiles = categories.keySet().stream().filter(FileType.MODEL::matches).toList();
    double share = modelFiles.size() / (double) categories.size();
    List<ModelFile> models = models(modelFiles, progress.part(0, share));
    Set<Path> usedByModels =
        models.stream()
            .flatMap(model -> model.imageSources().values().stream())
            .map(Source::file)
            .collect(Collectors.toSet());
    List<Path> imageFiles =
        categories.keySet().stream()
            .filter(file -> FileType.IMAGE.matches(file) && !usedByModels.contains(file))
            .toList();
    return new LibraryUpdate(models, images(imageFiles, progress.part(share, 1), early));
  }

  /** One at a time, since each may ask the user a question. */
  private List<ModelFile> models(List<Path> files, Progress progress) {
    List<ModelFile> models = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      Path file = files.get(i);
      Progress part = progress.part(i / (double) files.size(), (i + 1.0) / files.size());
      note(attempt(() -> SourceFiles.model(file, categories.getOrDefault(file, ""), access, part)))
          .ifPresent(models::add);
    }
    return models;
  }

  private List<ImageFile> images(
      List<Path> files, Progress progress, Consumer<LibraryUpdate> early) {
    AtomicInteger done = new AtomicInteger();
    List<ImageFile> images = new ArrayList<>();
    while (done.get() < files.size()) {
      int end = Math.min(2 * done.get() + FIRST_BATCH, files.size());
      List<Outcome<Optional<ImageFile>>> read =
          files.subList(done.get(), end).parallelStream()
              .map(file -> {
                progress.reached(done.incrementAndGet() / (double) files.size());
                return attempt(() -> new Outcome<>(SourceFiles.image(file), List.of()));
              })
              .toList();
      List<ImageFile> batch = read.stream().map(this::note).flatMap(Optional::stream).toList();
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

  /**
   * Lists a folder's models and images. A model's category is its folder, from the kit's name on.
   */
  private final class Kit extends SimpleFileVisitor<Path> {
    private final Path root;
    private final String name;

    Kit(Path root, String name) {
      this.root = root;
      this.name = name;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
      return folder.equals(root) || !isLitter(folder)
          ? FileVisitResult.CONTINUE
          : FileVisitResult.SKIP_SUBTREE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
      if (!attributes.isRegularFile() || isLitter(file)) {
        return FileVisitResult.CONTINUE;
      }
      if (FileType.SKY.matches(file) && file.toRealPath().startsWith(root)) {
        skies.add(file);
      } else if (!isImportable(file)) {
        skipped.add(file);
      } else {
        // A downloaded kit can hold links, and what they lead to would end up in the project.
        if (file.toRealPath().startsWith(root)) {
          List<String> folders = new ArrayList<>(List.of(name));
          root.relativize(file).forEach(step -> folders.add(step.toString()));
          categories.put(file, String.join("/", folders.subList(0, folders.size() - 1)));
        } else {
          warnings.add("%s is a link out of the folder. Import it on its own.".formatted(file));
        }
      }
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException e) {
      warnings.add(Refusal.cannot("read", file, e).getMessage());
      return FileVisitResult.CONTINUE;
    }

    /** Hidden files, and what macOS leaves in a zip. */
    private static boolean isLitter(Path path) {
      String name = FileNames.name(path);
      return name.startsWith(".") || name.equals("__MACOSX");
    }
  }
}
