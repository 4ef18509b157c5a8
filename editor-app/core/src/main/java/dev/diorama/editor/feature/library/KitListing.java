package dev.diorama.editor.feature.library;

import dev.diorama.assets.FileNames;
import dev.diorama.assets.Refusal;
import dev.diorama.assets.assimp.ModelReader;
import dev.diorama.assets.volume.Volume;
import dev.diorama.assets.volume.Volumes;
import dev.diorama.editor.document.Document;
import dev.diorama.editor.document.Library;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The files that an import is to read, from the files, folders and zips that the user chose. */
final class KitListing {
  private static final int MAX_DEPTH = 64;

  /** The names of a kit's licence, readme, links and the like, which nobody means to import. */
  private static final Pattern DOCUMENTATION =
      Pattern.compile(
          "licen[cs]e|readme|copying|credits|.*\\.(txt|md|rtf|pdf|docx?|html?|url|webloc)",
          Pattern.CASE_INSENSITIVE);

  /** Of each model and image, its folder from the kit's name on. */
  final Map<Path, String> categories = new TreeMap<>();

  final List<Path> skies = new ArrayList<>();
  final Set<Path> skipped = new TreeSet<>();
  final List<Path> folders = new ArrayList<>();
  private final Library library;
  private final Volumes volumes;
  private final Consumer<String> warn;

  KitListing(Library library, Volumes volumes, Consumer<String> warn) {
    this.library = library;
    this.volumes = volumes;
    this.warn = warn;
  }

  /** The one model of a zip, in the best of its formats. */
  static Path onlyModel(Path zip) {
    try (Volumes volumes = new Volumes()) {
      KitListing listing =
          new KitListing(
              Document.blank().library(),
              volumes,
              problem -> {
                throw new Refusal(problem);
              });
      listing.add(zip);
      List<List<Path>> models = listing.models();
      if (models.size() != 1) {
        throw new Refusal(
            "%s holds %,d models. Import it, or name one of them, as in %s/barrel.glb."
                .formatted(zip, models.size(), FileNames.name(zip)));
      }
      return models.getFirst().getFirst();
    }
  }

  void add(Path chosen) {
    try {
      Path onDisk = Volumes.onDisk(chosen);
      Path path = onDisk.toRealPath().resolve(onDisk.relativize(chosen));
      Volume volume = volumes.of(path);
      if (volume.isFolder(path)) {
        folders.add(path);
        walk(volume, path, path, KitNames.of(path, library, categories), new HashSet<>());
      } else if (SourceFiles.isSky(chosen, volumes)) {
        skies.add(path);
      } else if (FileType.PROJECT.matches(chosen)) {
        warn.accept("%s is a project. Open it, or join it to this one.".formatted(chosen));
      } else if (FileType.TABLE.matches(chosen)) {
        warn.accept("%s is a spreadsheet. Add it as a table.".formatted(chosen));
      } else if (isImportable(chosen)) {
        categories.put(isImportable(path) ? path : chosen, "");
      } else {
        warn.accept("%s is neither a model nor an image.".formatted(chosen));
      }
    } catch (IOException e) {
      warn.accept(Refusal.cannot("read", chosen, e).getMessage());
    } catch (Refusal e) {
      warn.accept(e.getMessage());
    }
  }

  /** For each model, its files in all formats, with the richest format first. */
  List<List<Path>> models() {
    Map<String, List<List<Path>>> byIdentity = new HashMap<>();
    List<List<Path>> all = new ArrayList<>();
    categories.keySet().stream()
        .filter(FileType.MODEL::matches)
        .sorted(
            Comparator.comparingInt(file -> ModelReader.SUFFIXES.indexOf(FileNames.suffix(file))))
        .forEach(file -> {
          List<List<Path>> alike =
              byIdentity.computeIfAbsent(KitNames.identity(file), _ -> new ArrayList<>());
          // Files that were chosen one by one are all wanted, and so are two of the best format.
          boolean isOther =
              alike.isEmpty()
                  || !isInKit(file)
                  || FileNames.suffix(alike.getFirst().getFirst()).equals(FileNames.suffix(file));
          if (isOther) {
            alike.add(new ArrayList<>());
            all.add(alike.getLast());
          }
          alike.getLast().add(file);
        });
    all.sort(Comparator.comparing(List::getFirst));
    return all;
  }

  private boolean isInKit(Path file) {
    return !categories.getOrDefault(file, "").isEmpty();
  }

  private static boolean isImportable(Path file) {
    return FileType.MODEL.matches(file) || FileType.IMAGE.matches(file);
  }

  /** {@code above} are the real folders on the way here, to which a link could lead back. */
  private void walk(Volume volume, Path root, Path folder, String category, Set<Path> above)
      throws IOException {
    Path real = volume.real(folder);
    if (above.size() == MAX_DEPTH || !above.add(real)) {
      return;
    }
    for (Path path :
        volume.list(folder).stream().filter(each -> !isIgnored(each)).sorted().toList()) {
      try {
        if (volume.isFolder(path)) {
          walk(volume, root, path, category + "/" + FileNames.name(path), above);
        } else if (volume.isFile(path)) {
          addFile(path, volume.real(path).startsWith(root), category);
        }
      } catch (IOException e) {
        warn.accept(Refusal.cannot("read", path, e).getMessage());
      }
    }
    above.remove(real);
  }

  /** A downloaded kit can hold links, and what they lead to would end up in the project. */
  private void addFile(Path file, boolean isInside, String category) {
    if (!isImportable(file) && !FileType.SKY.matches(file)) {
      if (!DOCUMENTATION.matcher(FileNames.name(file)).matches()) {
        skipped.add(file);
      }
    } else if (!isInside) {
      warn.accept("%s is a link out of the folder. Import it on its own.".formatted(file));
    } else if (SourceFiles.isSky(file, volumes)) {
      skies.add(file);
    } else {
      categories.put(file, category);
    }
  }

  /** Hidden files, and what macOS leaves in a zip. */
  private static boolean isIgnored(Path path) {
    String name = FileNames.name(path);
    return name.startsWith(".") || name.equals("__MACOSX");
  }
}
