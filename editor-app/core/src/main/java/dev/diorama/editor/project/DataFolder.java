package dev.diorama.editor.project;

import dev.diorama.assets.AtomicFile;
import dev.diorama.assets.Blob;
import dev.diorama.assets.FileNames;
import dev.diorama.assets.Progress;
import dev.diorama.assets.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The folder {@code NAME.data} beside a {@code .dscene}: a file for each blob, named by its hash,
 * and the recipes' results.
 */
record DataFolder(Path path) {
  private static final String RESULTS = "results";

  /** A merge leaves a blob under this name where git is about to remove its own file. */
  private static final String SPARE = ".kept";

  private static final Pattern BLOB = Pattern.compile("\\p{XDigit}{64}(\\.kept)?");

  /** Git would convert line ends in a blob that happens to look like text. */
  private static final Blob ATTRIBUTES = Blob.of("* binary\n/%s merge=union\n".formatted(RESULTS));

  static DataFolder of(Path project) {
    Path file = PresetDestinations.target(project);
    return new DataFolder(file.resolveSibling(FileNames.stem(file) + ".data"));
  }

  Blob results() {
    Path file = path.resolve(RESULTS);
    return Files.isRegularFile(file) ? Blob.read(file) : Blob.of("");
  }

  Blob blob(String hash) {
    if (!BLOB.matcher(hash).matches()) {
      throw new Refusal("%s is no hash.".formatted(hash));
    }
    Path file =
        Files.exists(path.resolve(hash + SPARE)) ? path.resolve(hash + SPARE) : path.resolve(hash);
    Blob bytes = Blob.read(file);
    if (!bytes.hash().equals(hash)) {
      throw new Refusal("%s is damaged. If Git LFS holds it, run git lfs pull.".formatted(file));
    }
    return bytes;
  }

  void keep(Blob blob) {
    put(blob.hash() + SPARE, blob);
  }

  /** Before the text that names them. */
  void add(Map<String, Blob> blobs, List<Blob> results, Progress progress) {
    if (Files.isSymbolicLink(path)) {
      throw new Refusal(
          "%s is a link, and a project writes only beside itself. Make it a folder."
              .formatted(path));
    }
    UserFolders.made(path);
    put(".gitattributes", ATTRIBUTES);
    int done = 0;
    for (var blob : blobs.entrySet()) {
      put(blob.getKey(), blob.getValue());
      progress.reached(++done / (double) blobs.size());
    }
    // It is there even when empty, since git cannot merge a change to a file with its removal.
    write(RESULTS, results);
  }

  private void put(String name, Blob bytes) {
    Path file = path.resolve(name);
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) || !Blob.read(file).equals(bytes)) {
      write(name, List.of(bytes));
    }
  }

  /** A project from elsewhere could have a link there, to any file. */
  private void write(String name, List<Blob> pieces) {
    Path file = path.resolve(name);
    if (Files.isSymbolicLink(file)) {
      delete(file);
    }
    AtomicFile.write(
        file,
        out -> {
          for (Blob piece : pieces) {
            piece.writeTo(out);
          }
        });
  }

  /** After the text. Files that are no blobs stay. */
  void removeAllBut(Set<String> hashes) {
    RecoveryFolder.list(path).stream()
        .filter(file ->
            BLOB.matcher(FileNames.name(file)).matches() && !hashes.contains(FileNames.name(file)))
        .forEach(DataFolder::delete);
  }

  private static void delete(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw Refusal.cannot("remove", file, e);
    }
  }
}
