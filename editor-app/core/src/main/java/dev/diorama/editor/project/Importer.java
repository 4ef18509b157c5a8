package dev.diorama.editor.project;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.gltf.ReadAccess;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.edit.ImageFile;
import dev.diorama.editor.edit.Import;
import dev.diorama.editor.edit.ModelFile;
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
  private ReadAccess access;

  private Importer(ReadAccess access) {
    this.access = access;
  }

  /** Refuses only if nothing at all could be read. */
  public static Outcome<Import> read(List<Path> chosen, ReadAccess access, Progress progress) {
    return read(chosen, access, progress, _ -> {});
  }

  /** {@code early} gets images while others are still to be read. The result has those too. */
  public static Outcome<Import> read(
      List<Path> chosen, ReadAccess access, Progress progress, Consumer<Import> early) {
    Importer importer = new Importer(access);
    chosen.forEach(importer::list);
    Import edit = importer.read(progress, early);
    if (edit.models().isEmpty() && edit.images().isEmpty()) {
      throw new Refusal(
          importer.warnings.isEmpty()
              ? "There are no models or images in %s.".formatted(chosen.getFirst())
              : String.join("\n", importer.warnings));
    }
    return new Outcome<>(edit, List.copyOf(importer.warnings));
  }

  private void list(Path chosen) {
    try {
      Path path = chosen.toRealPath();
      if (Files.isDirectory(path)) {
        access = access.allowing(path);
        Files.walkFileTree(path, Set.of(FileVisitOption.FOLLOW_LINKS), 64, new Kit(path));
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

  private Import read(Progress progress, Consumer<Import> early) {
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
    return new Import(models, images(imageFiles, progress.part(share, 1), early));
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

  private List<ImageFile> images(List<Path> files, Progress progress, Consumer<Import> early) {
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
        early.accept(new Import(List.of(), batch));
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

    Kit(Path root) {
      this.root = root;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
      return folder.equals(root) || !isLitter(folder)
          ? FileVisitResult.CONTINUE
          : FileVisitResult.SKIP_SUBTREE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
      if (attributes.isRegularFile() && !isLitter(file) && isImportable(file)) {
        // A downloaded kit can hold links, and what they lead to would end up in the project.
        if (file.toRealPath().startsWith(root)) {
          List<String> folders = new ArrayList<>(List.of(FileNames.name(root)));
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
