package dev.diorama.editor.feature.library;

import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.image.Image;
import dev.diorama.assets.volume.Volumes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Source;
import dev.diorama.editor.document.Task;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finds moved sources under a folder that the user has chosen, on the calling thread. */
final class SourceSearch {
  private static final int MAX_DEPTH = 64;

  private final Map<String, List<Path>> byName;
  private final List<String> warnings = new ArrayList<>();

  private SourceSearch(Path folder) {
    try {
      byName =
          filesUnder(folder.toRealPath()).stream()
              .sorted()
              .collect(Collectors.groupingBy(file -> FileNames.folded(FileNames.name(file))));
    } catch (IOException e) {
      throw Refusal.cannot("search", folder, e);
    }
  }

  /** It skips the subfolders that the user may not read, as the top of a drive always has some. */
  private static List<Path> filesUnder(Path folder) throws IOException {
    List<Path> files = new ArrayList<>();
    Files.walkFileTree(
        folder,
        Set.of(),
        MAX_DEPTH,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            if (file.equals(folder)) {
              throw e;
            }
            return FileVisitResult.CONTINUE;
          }
        });
    return files;
  }

  /** Looks for every source that is gone or is not trusted, and every image that was missing. */
  static Relink.Moves under(Path folder, Task.Context context) {
    Document document = context.document();
    SourceSearch search = new SourceSearch(folder);
    Map<Path, Path> moves = new HashMap<>();
    for (Source source : document.library().sources()) {
      if (!context.isTrusted().test(source.file())
          || !Files.exists(Volumes.onDisk(source.file()))) {
        // A file in a zip has moved with the zip.
        Path onDisk = Volumes.onDisk(source.file(), Volumes::hasZipName);
        search
            .find(onDisk.toString(), source.hash())
            .ifPresent(
                to -> moves.put(source.file(), to.resolve(onDisk.relativize(source.file()))));
      }
    }
    Map<Integer, ImageFile> found = new HashMap<>();
    for (int id : document.images().toArray()) {
      Image image = document.model().image(id);
      try {
        if (image.bytes() == null) {
          search.find(image.uri(), "").ifPresent(file -> found.put(id, SourceFiles.image(file)));
        }
      } catch (Refusal e) {
        search.warnings.add(e.getMessage());
      }
    }
    search.warnings.forEach(context.warn());
    return new Relink.Moves(moves, found);
  }

  /**
   * Of the files with this name, the one with the most folders in common; on a tie, the content.
   */
  private Optional<Path> find(String path, String hash) {
    TreeMap<Integer, List<Path>> ranked =
        byName
            .getOrDefault(FileNames.folded(path).replaceFirst(".*[/\\\\]", ""), List.of())
            .stream()
            .collect(
                Collectors.groupingBy(
                    file -> FileNames.sharedEnding(path, file.toString()),
                    TreeMap::new,
                    Collectors.toList()));
    if (ranked.isEmpty()) {
      return Optional.empty();
    }
    List<Path> best = ranked.lastEntry().getValue();
    Optional<Path> chosen =
        best.stream()
            .filter(file -> best.size() == 1 || Blob.read(file).hash().equals(hash))
            .findFirst();
    if (chosen.isEmpty()) {
      warnings.add(
          "%s could be any of %s. Choose a folder that has only one.".formatted(path, best));
    }
    return chosen;
  }
}
